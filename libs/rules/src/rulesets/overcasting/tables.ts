import { declared, houseRule, sum, type TableDefinition, type Term, type Turn } from '../../kit.js';
import { house, type Mage, type Sheet } from './declaration.js';
import { rows } from './rows.js';

/** Each is a row of the overcast table, and has a table of its own. */
const GRADES = { moderate: 'Moderate', serious: 'Serious', brutal: 'Brutal' } as const;

function suffer(turn: Turn, mage: Mage, row: string, working: string): void {
  turn.backlash(mage, row, { working });
  declared(rows, row)?.apply?.(turn, mage);
}

function rollConsequence(turn: Turn, mage: Mage, grade: string, lead: string, modifier = 0): void {
  const rowOf = (face: number): string => turn.rowAt(mage, grade, face + modifier);
  const face = turn.roll(mage, 'consequence', rowOf);
  suffer(turn, mage, rowOf(face), `${lead}${sum(['d20', face], ['modifier', modifier]).working}`);
}

/** Rolls for the severity, applies what follows from it, and gives it. */
export function rollOvercast(turn: Turn, mage: Mage, terms: readonly Term[]): string {
  const adjustment = sum(['d20', 0], ...terms).total;
  const severityOf = (face: number): string => {
    const total = face + adjustment;
    if (face === 20) return 'unscathed';
    if (face === 1 || (total === 1 && houseRule(turn.state, house, 'totalOneIsTerminal'))) return 'terminal';
    return turn.rowAt(mage, 'overcast', total);
  };
  const face = turn.roll(mage, 'overcast', severityOf);
  const severity = severityOf(face);
  const roll = face === 1 || face === 20 ? `a natural ${face}` : sum(['d20', face], ...terms).working;
  if (declared(GRADES, severity)) rollConsequence(turn, mage, severity, `${roll}: ${severity}; then `);
  else suffer(turn, mage, severity, `${roll}: ${severity}`);
  return severity;
}

const overcastTable: TableDefinition<Sheet> = {
  name: 'Overcast',
  die: 'overcast',
  sides: 20,
  rows: [
    { min: null, max: 0, key: 'terminal' },
    { min: 1, max: 5, key: 'brutal' },
    { min: 6, max: 15, key: 'serious' },
    { min: 16, max: null, key: 'moderate' },
  ],
  force: (turn, mage, modifier) => void rollOvercast(turn, mage, [['modifier', modifier]]),
};

const consequenceTable = (grade: keyof typeof GRADES): TableDefinition<Sheet> => ({
  name: `${GRADES[grade]} consequences`,
  die: 'consequence',
  sides: 20,
  rows: [
    { min: 1, max: 13, key: `${grade}-affliction` },
    { min: 14, max: 17, key: `${grade}-wracked` },
    { min: 18, max: 19, key: `${grade}-soul-burn` },
    { min: 20, max: 20, key: `${grade}-mutation` },
  ],
  force: (turn, mage, modifier) => rollConsequence(turn, mage, grade, '', modifier),
});

export const tables = {
  overcast: overcastTable,
  moderate: consequenceTable('moderate'),
  serious: consequenceTable('serious'),
  brutal: consequenceTable('brutal'),
};
