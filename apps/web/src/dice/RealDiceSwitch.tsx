import { useTable } from '../seat/table.js';
import { Check } from '../ui/Check.js';

export function RealDiceSwitch() {
  const { realDice } = useTable();
  return (
    realDice && (
      <Check checked={realDice.on} onChange={realDice.set}>
        Real dice
      </Check>
    )
  );
}
