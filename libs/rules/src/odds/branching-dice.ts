import { totalChances, type TableDie } from '@spellstream/protocol';
import type { Dice, Die } from '../dice.js';

interface Branch {
  faces: number[];
  chance: number;
}

/** Dice that, over repeated runs of the same decision, walk every distinct way in which they could fall. */
export class BranchingDice implements Dice {
  private readonly path: { branches: Branch[]; taken: number }[] = [];
  private depth = 0;

  constructor(private readonly options: { everyFace?: boolean } = {}) {}

  /** Of the run just made. */
  get chance(): number {
    return this.path.reduce((product, { branches, taken }) => product * branches[taken]!.chance, 1);
  }

  /** How many runs there would be if all forked as the last one did. */
  get width(): number {
    return this.path.reduce((product, { branches }) => product * branches.length, 1);
  }

  /** Readies the next run; false once all have been made. */
  advance(): boolean {
    this.depth = 0;
    for (let fork = this.path.at(-1); fork; fork = this.path.at(-1)) {
      if (++fork.taken < fork.branches.length) return true;
      this.path.pop();
    }
    return false;
  }

  roll(die: Die, count: number, reading?: (face: number) => unknown): number[] {
    const read = reading && !this.options.everyFace ? reading : (face: number) => face;
    const branches = (): Branch[] =>
      alike(die, read).map((faces) => ({ faces: faces.slice(0, 1), chance: faces.length / die.sides }));
    return Array.from({ length: count }, () => this.follow(branches)).flat();
  }

  pool(die: Die, count: number, succeeds: (face: number) => boolean): number[] {
    return this.follow(() => {
      const [some = [], others = []] = alike(die, succeeds);
      return binomial(count, some.length / die.sides)
        .map((chance, hits) => ({
          chance,
          faces: Array.from({ length: count }, (_, i) => (i < hits ? some : others)[0]!),
        }))
        .filter(({ chance }) => chance > 0);
    });
  }

  total(_die: Die, shape: TableDie, reading: (total: number) => unknown): { total: number; faces: number[] } {
    const [total = 0] = this.follow(() => {
      const branches = new Map<unknown, Branch>();
      for (const [rolled, chance] of totalChances(shape)) {
        const read = this.options.everyFace ? rolled : reading(rolled);
        branches.set(read, { faces: [rolled], chance: chance + (branches.get(read)?.chance ?? 0) });
      }
      return [...branches.values()];
    });
    return { total, faces: [] };
  }

  private follow(branches: () => Branch[]): number[] {
    const fork = (this.path[this.depth++] ??= { branches: branches(), taken: 0 });
    return [...fork.branches[fork.taken]!.faces];
  }
}

function alike({ sides }: Die, reading: (face: number) => unknown): number[][] {
  const groups = new Map<unknown, number[]>();
  for (let face = 1; face <= sides; face++) {
    const read = reading(face);
    groups.set(read, [...(groups.get(read) ?? []), face]);
  }
  return [...groups.values()];
}

/** The chance of each number of hits, from 0 to `count`. */
function binomial(count: number, hit: number): number[] {
  let chances = [1];
  for (let i = 0; i < count; i++) {
    const fewer = chances;
    chances = [...fewer, 0].map((same, hits) => same * (1 - hit) + (fewer[hits - 1] ?? 0) * hit);
  }
  return chances;
}
