import {
  Refusal,
  dieTotal,
  fieldRefusal,
  likeDice,
  type DieRolled,
  type Faces,
  type OddsLine,
  type TableDie,
} from '@spellstream/protocol';
import { declared } from './declared.js';
import type { UnknownRolls } from './odds/unknown-rolls.js';

const MOST_DICE_IN_AN_ACTION = 5000;

export interface Die {
  readonly purpose: string;
  readonly sides: number;
  readonly secret: boolean;
  /** The name of the campaign's table that it is for. Those tables share one purpose. */
  readonly table?: string;
}

/** Several dice, read as one total. */
export interface Throw {
  readonly total: number;
  readonly faces: readonly number[];
}

/** The totals of a table whose rows do the same. Odds try one `total` for them all. */
export interface RowGroup {
  readonly total: number;
  readonly chance: number;
  /** Its rows, each with its share of the group's chance. */
  readonly lines: readonly OddsLine[];
}

/** What the odds need to know of a table. Play never asks. */
export interface TableOdds {
  /** What `odds.tables` calls it. */
  readonly key?: string;
  /** Two rolls that have the same table and variant have the same groups. */
  readonly table: object;
  readonly variant: string;
  /** How many totals there are to sort into groups. */
  readonly size: number;
  groups(): readonly RowGroup[];
}

/** One of the many runs that find the odds. Nobody reads its words. */
export interface Trial {
  /** Present when outcomes are counted, and not simulated. */
  readonly unknowns?: UnknownRolls;
  /** Counts other work against the limit on the odds, in which a fork costs 1. */
  spend(cost: number): void;
}

/** Where a turn gets its faces: from play, or from the odds, which try every branch. */
export interface Dice {
  /** In play: all that has been rolled so far. */
  readonly rolled?: readonly DieRolled[];
  readonly trial?: Trial;
  /** `reading` maps a face to all that matters about it, so that odds can treat like faces as one. */
  roll(die: Die, count: number, reading?: (face: number) => unknown): number[];
  /** Only the number of faces that succeed may matter. */
  pool(die: Die, count: number, succeeds: (face: number) => boolean): number[];
  /** With no `table`, the totals may change no outcome, row, cost or death. */
  throws(die: Omit<Die, 'sides'>, shape: TableDie, times: number, table?: TableOdds): Throw[];
  /** Odds may have one roll on a table stand for this many. Says whether they do. */
  countsOneOf(times: number): boolean;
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
        needs: { purpose, sides, count: missing, ...(die.table !== undefined && { table: die.table }) },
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
    const faces: number[] = [];
    for (let index = first; index < first + count; index++) faces.push(this.take(die, index, typed, earlier));
    return faces;
  }

  pool(die: Die, count: number): number[] {
    return this.roll(die, count);
  }

  throws(die: Omit<Die, 'sides'>, shape: TableDie, times: number): Throw[] {
    const dice = Array.from({ length: times }, () => shape.dice).flat();
    // Real dice are asked for one kind at a time.
    const all = likeDice(dice).flatMap(({ count, sides }) => this.roll({ ...die, sides }, count));
    return Array.from({ length: times }, (_, i) => {
      const faces = all.slice(i * shape.dice.length, (i + 1) * shape.dice.length);
      return { total: dieTotal(shape, faces), faces };
    });
  }

  countsOneOf(): boolean {
    return false;
  }

  private countUsed(purpose: string): number {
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
  throw fieldRefusal(`dice.${purpose}`, `has a ${face}, but that die shows 1 to ${sides}`);
}
