const MODULUS = 2_147_483_647;
const MULTIPLIER = 48_271;
/** Small seeds start with small values, which these first steps shake off. */
const WARM_UP = 8;

/** The Park–Miller generator: repeatable faces for simulations, never for play. */
export function seededFaces(seed: number): (sides: number) => number {
  let value = 1 + (Math.abs(Math.trunc(seed)) % (MODULUS - 1));
  const face = (sides: number): number => {
    value = (value * MULTIPLIER) % MODULUS;
    return 1 + Math.floor((value / MODULUS) * sides);
  };
  for (let i = 0; i < WARM_UP; i++) face(1);
  return face;
}
