/** Enough to see a table's shape, and few enough to redraw at every key. */
export const PAGE = 25;

export const pageOf = <T,>(items: readonly T[], page: number): T[] =>
  items.slice(page * PAGE, (page + 1) * PAGE);

export function Pages({
  count,
  page,
  onPick,
}: {
  count: number;
  page: number;
  onPick: (page: number) => void;
}) {
  const pages = Math.ceil(count / PAGE);
  if (pages < 2) return null;
  return (
    <div className="row pages">
      <button className="small" aria-disabled={page === 0} onClick={() => onPick(Math.max(page - 1, 0))}>
        Previous
      </button>
      <select aria-label="Page" value={page} onChange={({ target }) => onPick(Number(target.value))}>
        {Array.from({ length: pages }, (_, i) => (
          <option key={i} value={i}>
            {i * PAGE + 1}–{Math.min((i + 1) * PAGE, count)} of {count}
          </option>
        ))}
      </select>
      <button
        className="small"
        aria-disabled={page === pages - 1}
        onClick={() => onPick(Math.min(page + 1, pages - 1))}
      >
        Next
      </button>
    </div>
  );
}
