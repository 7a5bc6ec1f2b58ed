import { Refusal, dieTotal, type DieRolled, type Faces, type TableDie } from '@spellstream/protocol';
import { declared } from './rulebook.js';

const MOST_DICE_IN_AN_ACTION = 5000;

export interface Die {
  readonly purpose: string;
  readonly sides: number;
  readonly secret: boolean;
}

/** Where a turn gets its faces: from play, or from the odds, which try every branch. */
export interface Dice {
  /** `reading` maps a face to all that matters about it, so that odds can treat like faces as one. */
  roll(die: Die, count: number, reading?: (face: number) => unknown): number[];
  /** Only the number of faces that succeed may matter. */
  pool(die: Die, count: number, succeeds: (face: number) => boolean): number[];
  /** Several dice read as one total. Only its `reading` may matter. */
  total(die: Die, shape: TableDie, reading: (total: number) => unknown): { total: number; faces: number[] };
}

export type DiceStream = (purpose: string, index: number, sides: number) => number;

export interface DiceSources {
  readonly typed: Faces;
  /** A typed face that its die lacks is refused. Otherwise it is rolled afresh. */
  readonly strict: boolean;
  /** What the action rolled when it was first played. */
  readonly earlier: readonly DieRolled[];
  /** Whether a missing face is asked for instead of rolled. */
  readonly asks: (die: Die) => boolean;
  readonly stream: DiceStream;
}

/** Takes each face from the command, then from the action's first playing, then from its stream. */
export class PlayedDice implements Dice {
  readonly rolled: DieRolled[] = [];
  private readonly used = new Map<string, number>();

  constructor(private readonly sources: DiceSources) {}

  roll(die: Die, count: number): number[] {
    const { purpose, sides } = die;
    const first = this.countUsed(purpose);
    const typed = declared(this.sources.typed, purpose) ?? [];
    const missing = Math.min(count, first + count - typed.length);
    if (missing > 0 && this.sources.asks(die)) {
      throw new Refusal('needs-dice', `Roll ${missing} d${sides} for "${purpose}", and add it to dice.`, {
        needs: { purpose, sides, count: missing },
      });
    }
    if (this.rolled.length + count > MOST_DICE_IN_AN_ACTION) {
      throw new Refusal(
        'too-large',
        `This needs over ${MOST_DICE_IN_AN_ACTION} dice. Do it in smaller steps.`,
      );
    }
    this.used.set(purpose, first + count);
    const earlier = this.sources.earlier.filter((roll) => roll.purpose === purpose);
    return Array.from({ length: count }, (_, i) => this.take(die, first + i, typed, earlier));
  }

  pool(die: Die, count: number): number[] {
    return this.roll(die, count);
  }

  total(die: Die, shape: TableDie): { total: number; faces: number[] } {
    const faces = this.roll(die, shape.count);
    return { total: dieTotal(shape, faces), faces };
  }

  countUsed(purpose: string): number {
    return this.used.get(purpose) ?? 0;
  }

  private take(die: Die, index: number, typed: readonly number[], earlier: readonly DieRolled[]): number {
    const { purpose, sides } = die;
    const given = typed[index];
    if (given !== undefined && this.sources.strict) checkFace(die, given);
    const before = earlier[index];
    const roll: DieRolled =
      given !== undefined && given <= sides
        ? { purpose, sides, face: given, typed: true }
        : before && !before.typed && before.face <= sides
          ? { purpose, sides, face: before.face }
          : { purpose, sides, face: this.sources.stream(purpose, index, sides) };
    if (die.secret) roll.secret = true;
    this.rolled.push(roll);
    return roll.face;
  }
}

export function checkFace({ purpose, sides }: Die, face: number): void {
  if (Number.isInteger(face) && face >= 1 && face <= sides) return;
  throw new Refusal('malformed', `dice.${purpose} has a ${face}, but that die shows 1 to ${sides}.`);
}
