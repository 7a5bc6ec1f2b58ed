import { useEffect, useState, type DependencyList } from 'react';
import type { Observable } from 'rxjs';

export function useObservable<T>(source: Observable<T>): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    const subscription = source.subscribe((next) => setValue(next));
    return () => subscription.unsubscribe();
  }, [source]);
  return value;
}

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? `${title} · Spellstream` : 'Spellstream';
  }, [title]);
}

const messageOf = (thrown: unknown): string => (thrown instanceof Error ? thrown.message : String(thrown));

export interface Loaded<T> {
  /** The last one that loaded stays while the next is on its way. */
  value?: T;
  error?: string;
  loading: boolean;
}

/** Loads whenever `inputs` change, after a `pause` in which they don't. A late answer to an old question is dropped. */
export function useLoaded<T>(load: (() => Promise<T>) | false, inputs: DependencyList, pause = 0): Loaded<T> {
  const [state, setState] = useState<Loaded<T>>({ loading: load !== false });
  useEffect(() => {
    setState((last) => ({ ...last, loading: load !== false }));
    if (!load) return;
    let current = true;
    const timer = setTimeout(() => {
      load().then(
        (value) => current && setState({ value, loading: false }),
        (thrown) => current && setState(({ value }) => ({ value, error: messageOf(thrown), loading: false })),
      );
    }, pause);
    return () => {
      current = false;
      clearTimeout(timer);
    };
    // eslint-disable-next-line react-hooks/exhaustive-deps -- the caller names what `load` depends on
  }, inputs);
  return state;
}

export interface Task {
  run: (work: () => Promise<unknown>) => void;
  busy: boolean;
  error?: string;
}

/** Work that a tap starts, and whose failure is shown beside it. */
export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, 'run'>>({ busy: false });
  function run(work: () => Promise<unknown>): void {
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (thrown) => setState({ busy: false, error: messageOf(thrown) }),
    );
  }
  return { ...state, run };
}
