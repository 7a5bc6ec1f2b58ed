const RANGE = 2 ** 32;

const random32 = (): number => crypto.getRandomValues(new Uint32Array(1))[0]!;

/** Each has exactly the same chance: numbers from the uneven end of the range are thrown away. */
export function drawLots<T>(among: readonly T[], next = random32): T | undefined {
  if (among.length === 0) return undefined;
  for (;;) {
    const number = next();
    if (number < RANGE - (RANGE % among.length)) return among[number % among.length];
  }
}
