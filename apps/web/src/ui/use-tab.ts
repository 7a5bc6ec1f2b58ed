import { useSyncExternalStore } from 'react';

const tabInHistory = (): unknown => (history.state as { tab?: unknown } | null)?.tab;

function onStep(notify: () => void): () => void {
  addEventListener('popstate', notify);
  return () => removeEventListener('popstate', notify);
}

/** Opens a tab from anywhere on the page. That tab finds `given` in `history.state`. */
export function goToTab(tab: string, given: object = {}): void {
  history.pushState({ ...given, tab }, '');
  dispatchEvent(new PopStateEvent('popstate'));
  scrollTo(0, 0);
}

/**
 * The page's current tab, which a reload keeps and Back steps through. It lives in the history entry's state and not
 * in the address, so that a seat's link is the same on every tab.
 */
export function useTab<Tab extends { id: string }>(tabs: readonly Tab[]): [Tab, (id: string) => void] {
  const id = useSyncExternalStore(onStep, tabInHistory);
  const current = tabs.find((tab) => tab.id === id) ?? tabs[0]!;

  function pick(next: string): void {
    if (next === current.id) scrollTo(0, 0);
    else goToTab(next);
  }
  return [current, pick];
}
