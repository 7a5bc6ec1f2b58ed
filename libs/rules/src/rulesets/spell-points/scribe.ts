import { plural, type Scribe } from '@spellstream/protocol';
import { sum, type Turn } from '../../kit.js';
import type { Mage } from './declaration.js';

const SILVER_A_POINT = 5;
const BOOK_PRICE = 200;

export function scribe(turn: Turn, mage: Mage, { spell, points, onto }: Scribe): void {
  const buysBook = onto === 'book' && !mage.sheet.hasBook;
  const book = buysBook ? 'into a new spellbook, which weighs 2 pounds' : 'into the spellbook';
  const text = onto === 'book' ? book : 'onto a scroll';
  turn.emit({ type: 'SpellScribed', caster: mage.id, spell, onto, text });
  const { total, working } = sum(
    [`${plural(points, 'point')} × ${SILVER_A_POINT} =`, points * SILVER_A_POINT],
    ['book', buysBook ? BOOK_PRICE : 0],
  );
  turn.changeTrack(mage, 'silverSpent', total, { working });
  if (buysBook)
    turn.emit({ type: 'CasterUpdated', caster: mage.id, sheet: { hasBook: true } }, { seen: 'gm' });
}
