import type { DieRolled, Faces } from '@spellstream/protocol';
import { FormProblem } from '../../../forms/form-values.js';

/** Purpose → its faces as text: "47, 60". */
export function facesAsText(rolled: readonly DieRolled[]): Record<string, string> {
  const purposes = new Set(rolled.map(({ purpose }) => purpose));
  const facesOf = (purpose: string) =>
    rolled.filter((die) => die.purpose === purpose).map(({ face }) => face);
  return Object.fromEntries([...purposes].map((purpose) => [purpose, facesOf(purpose).join(', ')]));
}

/**
 * The command's new `dice`, or `undefined` if none was retyped. Untouched purposes stay as they were sent,
 * so that the server's rolls are not passed off as typed.
 */
export function amendedDice(
  sent: Faces,
  rolled: readonly DieRolled[],
  texts: Readonly<Record<string, string>>,
): Faces | undefined {
  const retyped = Object.entries(facesAsText(rolled)).flatMap(([purpose, before]) => {
    const faces = (texts[purpose] ?? '').split(/[\s,;]+/).filter(Boolean);
    if (faces.some((face) => !/^\d+$/.test(face)))
      throw new FormProblem('Write dice as whole numbers, such as 47, 60.');
    return faces.join(', ') === before ? [] : [[purpose, faces.map(Number)] as const];
  });
  if (retyped.length === 0) return undefined;
  return Object.fromEntries(
    Object.entries({ ...sent, ...Object.fromEntries(retyped) }).filter(([, faces]) => faces.length > 0),
  );
}
