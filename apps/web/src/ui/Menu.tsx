import { useEffect, useRef, useState } from 'react';

export type MenuItem = { label: string; run: () => void } | false | undefined;

/** A button that unfolds a short list of buttons. */
export function Menu({ label, text = '⋯', items }: { label: string; text?: string; items: MenuItem[] }) {
  const [open, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const toggle = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    if (!open) return;
    root.current?.lastElementChild?.scrollIntoView({ block: 'nearest' });
    const leave = ({ target }: Event) => setOpen(root.current?.contains(target as Node) ?? false);
    for (const type of ['pointerdown', 'focusin']) document.addEventListener(type, leave);
    return () => {
      for (const type of ['pointerdown', 'focusin']) document.removeEventListener(type, leave);
    };
  }, [open]);

  function fold(): void {
    toggle.current?.focus();
    setOpen(false);
  }

  return (
    <div className="menu" ref={root} onKeyDown={({ key }) => key === 'Escape' && fold()}>
      <button
        ref={toggle}
        className="quiet"
        aria-label={label}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {text}
      </button>
      {open && (
        <div className="menu-items">
          {items.map(
            (item) =>
              item && (
                <button
                  key={item.label}
                  onClick={() => {
                    fold();
                    item.run();
                  }}
                >
                  {item.label}
                </button>
              ),
          )}
        </div>
      )}
    </div>
  );
}
