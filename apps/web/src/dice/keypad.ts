/** What has been typed for one prompt: the finished faces, and the die in hand. */
export interface Keypad {
  faces: readonly number[];
  typed: string;
}

export const EMPTY: Keypad = { faces: [], typed: '' };

export const BACK = 'Backspace';
export const NEXT = 'Enter';

const range = (count: number, first: number): number[] => Array.from({ length: count }, (_, i) => first + i);

/** Up to a d20, each face has its own key. */
const hasFaceKeys = (sides: number): boolean => sides <= 20;

/** 00 with 1 is 1, 90 with 0 is 90, and 00 with 0 is 100. */
export const percentile = (tens: number, units: number): number => tens + units || 100;

/** The keys to offer next. Percentile dice are typed as they lie: the tens die, then the units die. */
export function keysFor(sides: number, { typed }: Keypad): string[] {
  if (hasFaceKeys(sides)) return range(sides, 1).map(String);
  return range(10, 0).map((digit) => (sides === 100 && !typed ? `${digit}0` : `${digit}`));
}

/** A tap on one of `keysFor`. */
export function tap(sides: number, pad: Keypad, key: string): Keypad {
  return hasFaceKeys(sides) ? finish(pad, Number(key)) : type(sides, pad, key.charAt(0));
}

/** A key of a real keyboard: a digit, `BACK` or `NEXT`. A face is taken as soon as no digit could follow. */
export function type(sides: number, pad: Keypad, key: string): Keypad {
  if (key === BACK)
    return pad.typed
      ? { ...pad, typed: pad.typed.slice(0, -1) }
      : { faces: pad.faces.slice(0, -1), typed: '' };
  if (key === NEXT) return Number(pad.typed) > 0 ? finish(pad, Number(pad.typed)) : pad;
  if (!/^\d$/.test(key)) return pad;
  if (sides === 100)
    return pad.typed ? finish(pad, percentile(Number(pad.typed) * 10, Number(key))) : { ...pad, typed: key };
  // A d10 shows its ten as 0.
  if (sides === 10 && key === '0' && !pad.typed) return finish(pad, 10);
  const face = Number(pad.typed + key);
  if (face < 1 || face > sides) return pad;
  return face * 10 > sides ? finish(pad, face) : { ...pad, typed: String(face) };
}

const finish = ({ faces }: Keypad, face: number): Keypad => ({ faces: [...faces, face], typed: '' });
