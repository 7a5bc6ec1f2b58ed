// The names that a document declares, which any of its formulas may read.
import {
  LIMITS,
  figureOf,
  labelOfKey,
  type DocumentPath,
  type DocumentTrack,
  type Field,
  type Fields,
  type Formula,
  type Values,
} from '@spellstream/protocol';
import { isFigure } from '../conditions.js';
import { declared } from '../declared.js';
import { map } from '../odds/undecided.js';
import { BUILT_IN } from './built-in-names.js';
import { withConditions, withEffects } from './changed-names.js';
import type { Declarations } from './declarations.js';
import { defaultOf, inWorking, typeOfField } from './fields.js';
import { asNumber, numberOf } from './formula/values.js';
import type { Facts, Name, Value } from './formula/expression.js';
import { Mistake } from './formula/syntax.js';
import type { Store } from './program.js';
import type { Resolve, Standing } from './resolved.js';

const DEEPEST = 20;

export class Names {
  readonly stores = new Map<string, Store>();
  /** Full name → how to make it. */
  private readonly makers = new Map<string, () => Name>();
  /** Short name → full name. */
  private readonly short = new Map<string, string>();
  private readonly made = new Map<string, Name>();
  private readonly making: string[] = [];

  /** Nothing is resolved until it is asked for, since declarations may name one another in any order. */
  constructor(
    private readonly declarations: Declarations,
    private readonly resolve: Resolve,
  ) {
    const { document, input, spellFields, sheet, house } = declarations;
    const { tracks = {}, counters = {}, figures = {}, spellbook = {} } = document;
    this.addFields(
      input,
      'spell',
      ['spell'],
      'a field of the spell',
      (key) => [`spell.${key}`],
      ({ input }) => input,
    );
    this.addFields(
      spellFields,
      'spell',
      ['spellbook', 'fields'],
      'a field of the spellbook',
      () => ['book'],
      ({ spell }) => spell?.fields ?? {},
    );
    for (const [key, track] of Object.entries(spellbook.tracks ?? {}))
      this.addTrack('spell', key, track, ['spellbook', 'tracks', key]);
    for (const [key, track] of Object.entries(tracks)) this.addTrack('track', key, track, ['tracks', key]);
    for (const [key, counter] of Object.entries(counters))
      this.addTrack('counter', key, counter, ['counters', key]);
    for (const [key, written] of Object.entries(figures)) {
      const { is, label } = figureOf(written);
      const path = typeof written === 'object' ? ['figures', key, 'is'] : ['figures', key];
      this.add('figure', key, path, () => ({
        ...this.byFormula(is, path, 'figure', `figure:${key}`),
        label,
        about: 'a figure',
      }));
    }
    this.addFields(
      sheet,
      'sheet',
      ['sheet'],
      'on the sheet',
      () => ['caster'],
      ({ caster }) => caster.sheet,
    );
    this.addFields(
      house,
      'house',
      ['house'],
      'a house rule',
      () => [],
      ({ house }) => house,
      (key) => declarations.houseName(key),
    );
    for (const [key, name] of Object.entries(BUILT_IN))
      if (!this.short.has(key)) this.makers.set(key, () => name);
  }

  all(): string[] {
    return [
      ...this.short.keys(),
      ...[...this.makers.keys()].filter((name) => !/^(figure|counter|start)\./.test(name)),
    ];
  }

  /** A short name has what effects do to it. A full one, such as `sheet.focus`, is as it is written. */
  find(written: string): Name | undefined {
    const full = this.short.get(written);
    const make =
      full === undefined ? this.makers.get(written) : () => this.changed(written, this.find(full)!);
    if (!make || this.made.has(written)) return this.made.get(written);
    if (this.making.includes(written))
      throw new Mistake(`“${written.split('.').at(-1)}” is worked out from itself.`);
    if (this.making.length > 2 * DEEPEST)
      throw new Mistake(`More than ${DEEPEST} figures are worked out one from another.`);
    this.making.push(written);
    try {
      this.made.set(written, make());
    } finally {
      this.making.pop();
    }
    return this.made.get(written);
  }

  /** So that mistakes are found in those that nothing reads. */
  resolveAll(): void {
    for (const name of [...this.makers.keys(), ...this.short.keys()]) this.find(name);
  }

  /** What a short name stands for, such as `sheet.focus`. */
  fullName(short: string): string | undefined {
    return this.short.get(short);
  }

  /** A sheet's field or a house rule may share a name with something else, which then has the short one. */
  private add(group: string, key: string, path: DocumentPath, make: () => Name): void {
    const mayShare =
      group === 'sheet' || group === 'house' || (group === 'track' && !this.stores.has(`spell.${key}`));
    if (this.short.has(key) && !mayShare)
      return this.declarations.problems.add(path, `Something else is already called “${key}”.`);
    this.makers.set(`${group}.${key}`, make);
    if (!this.short.has(key)) this.short.set(key, `${group}.${key}`);
  }

  private addFields(
    fields: Fields,
    group: string,
    path: DocumentPath,
    about: string,
    uses: (key: string) => string[],
    valuesIn: (facts: Facts) => Values,
    storedAs = (key: string) => key,
  ): void {
    for (const [key, field] of Object.entries(fields)) {
      const typed = typeOfField(field);
      const [stored, otherwise] = [storedAs(key), defaultOf(field)];
      const kind = { number: 'number', flag: 'boolean', text: 'string', scores: 'object', list: 'object' }[
        typed.type
      ];
      // What was stored under an earlier version of the document may be of another kind.
      const read = (facts: Facts): Value | undefined => {
        const value = valuesIn(facts)[stored];
        return (typeof value === kind ? value : otherwise) as Value | undefined;
      };
      this.add(group, key, [...path, key], () => ({
        ...typed,
        label: inWorking(key, field.label),
        about,
        uses: uses(key),
        read,
      }));
    }
  }

  private byFormula(
    formula: Formula,
    path: DocumentPath,
    standing: Standing,
    ...more: string[]
  ): Omit<Name, 'about'> {
    const { expression, uses, size } = this.resolve(formula, path, standing, {
      type: standing === 'figure' ? undefined : 'number',
    });
    const { type, options } = expression;
    const read = standing === 'figure' ? expression.run : asNumber(expression);
    return {
      type: standing === 'figure' ? type : 'number',
      options,
      formula: expression,
      uses: [...uses, ...more],
      size,
      read,
    };
  }

  private addTrack(of: Store['of'], key: string, track: DocumentTrack, path: DocumentPath): void {
    const { label = labelOfKey(key), spent = false, is, max } = track;
    const words = {
      label: inWorking(key, label),
      about: of === 'spell' ? 'a track of the spell' : `a ${of}`,
    };
    if (is !== undefined)
      return this.add(of, key, path, () => ({ ...this.byFormula(is, [...path, 'is'], 'gauge'), ...words }));

    const id = `${of}.${key}`;
    const stored = STORED[of](key);
    const uses = { track: ['caster'], counter: ['counters', `counter:${key}`], spell: ['spell'] }[of];
    this.add(of, key, path, () => ({
      type: 'number',
      ...words,
      uses,
      read: (facts) => facts.deferred?.get(id) ?? stored(facts),
    }));
    const end = (part: 'start' | 'max', formula: Formula | undefined) => {
      if (formula === undefined) return undefined;
      this.makers.set(`${part}.${key}`, () => {
        const { expression, uses, size } = this.resolve(
          formula,
          [...path, part],
          of === 'spell' ? 'spellTrack' : 'gauge',
          { type: 'number', own: key },
        );
        const read = (facts: Facts) =>
          map(numberOf(expression, facts), (value) => Math.min(Math.max(value, 0), LIMITS.trackValue));
        return {
          type: 'number',
          label: `full ${words.label}`,
          about: 'the most that a track holds',
          formula: expression,
          uses,
          size,
          read,
        };
      });
      return (facts: Facts) => this.find(`${part}.${key}`)!.read(facts) as number;
    };
    const maximum = end('max', max);
    const start = end('start', track.start) ?? (spent ? maximum : undefined) ?? (() => 0);
    if (spent && max === undefined && track.start === undefined)
      this.declarations.problems.add(path, 'A track that is spent needs a “max” or a “start”.');
    this.stores.set(id, { id, key, of, label, spent, stored, start, maximum: maximum ?? (() => Infinity) });
  }

  /** Key → label, of the numbers that the GM's own conditions may change. */
  figures(): Record<string, string> {
    const { tracks = {} } = this.declarations.document;
    const figures = [...this.short.keys()].flatMap((key) => {
      const name = this.find(key);
      if (!name || !this.isChangeable(key, name)) return [];
      const label = this.fieldOf(key)?.label ?? declared(tracks, key)?.label ?? labelOfKey(key);
      return [[key, label] as const];
    });
    return Object.fromEntries(figures);
  }

  private fieldOf(key: string): Field | undefined {
    const { input, spellFields, sheet } = this.declarations;
    const group = this.short.get(key)?.split('.')[0];
    if (group === 'sheet') return sheet[key];
    return group === 'spell' ? (declared(input, key) ?? declared(spellFields, key)) : undefined;
  }

  private isChangeable(key: string, { type }: Name): boolean {
    const [full, field] = [this.short.get(key)!, this.fieldOf(key)];
    if (type !== 'number' || this.stores.has(full) || full.startsWith('house.')) return false;
    return !field || isFigure(field);
  }

  private changed(key: string, written: Name): Name {
    const name = withEffects(key, written, this.declarations, this.resolve);
    return this.isChangeable(key, name) ? withConditions(key, name, this.fieldOf(key)) : name;
  }
}

const STORED: Record<Store['of'], (key: string) => (facts: Facts) => number> = {
  track: (key) => (facts) => facts.caster.tracks[key] ?? 0,
  counter: (key) => (facts) => facts.caster.memory[key] ?? 0,
  spell: (key) => (facts) => facts.spell?.tracks[key] ?? 0,
};
