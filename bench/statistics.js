const ascending = (numbers) => Float64Array.from(numbers).sort();

export function median(numbers) {
  const sorted = ascending(numbers);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** By nearest rank. */
export const percentile = (numbers, rank) => ascending(numbers)[Math.ceil((rank * numbers.length) / 100) - 1];
