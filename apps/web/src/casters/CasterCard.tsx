import { figure } from '@spellstream/protocol';
import type { CSSProperties, ReactNode } from 'react';
import { rulesetOf, useTable } from '../seat/table.js';
import { Effects, type EffectControls } from './Effects.js';
import { Gauge } from './Gauge.js';
import { effectsOn } from './places.js';
import { readingsOf } from './readings.js';

/** Each ruleset has an ink of its own, by its place in the catalogue. */
const INKS = ['#e9b45c', '#9cc58a', '#8fb8ea', '#6fcabf', '#e69aa8', '#d0c48a'];

interface CasterCardProps {
  id: string;
  /** Goes before the ruleset's name, which is the first to be cut short. */
  note?: string;
  menu?: ReactNode;
  effectControls?: EffectControls;
  /** How many lines there is room for below the gauges. */
  lines?: number;
  children?: ReactNode;
}

export function CasterCard({ id, note, menu, effectControls, lines = Infinity, children }: CasterCardProps) {
  const { view, catalogue } = useTable();
  const caster = view.casters[id]!;
  const ruleset = rulesetOf(catalogue, caster.ruleset);
  const { gauges, figures } = readingsOf(caster, ruleset ?? { tracks: {} });
  const ink = INKS[catalogue.rulesets.indexOf(ruleset!) % INKS.length];
  return (
    <article
      className={`caster ${caster.status}${caster.hidden ? ' is-hidden' : ''}`}
      aria-label={caster.name}
      style={{ '--ink': ink } as CSSProperties}
    >
      <header>
        <div>
          <h3>{caster.name}</h3>
          <p className="hint">{[note, ruleset?.name].filter(Boolean).join(' · ')}</p>
        </div>
        {caster.hidden && <span className="tag secret">hidden</span>}
        {caster.status !== 'active' && <span className="tag fate">{caster.status}</span>}
        {menu}
      </header>
      <div className="gauges">
        {gauges.map((reading, i) => (
          <Gauge key={reading.track} reading={reading} uncertain={i === 0 && caster.uncertain} />
        ))}
      </div>
      {figures.length > 0 && (
        <ul className="figures">
          {figures.map(({ track, label, value }) => (
            <li key={track} className={value === undefined ? 'tag fate' : undefined}>
              {label} {value !== undefined && <b>{figure(value)}</b>}
            </li>
          ))}
        </ul>
      )}
      <Effects
        ids={effectsOn(view, id)}
        label={`Effects on ${caster.name}`}
        controls={effectControls}
        most={Math.max(1, lines - Math.sign(figures.length))}
      />
      {children}
    </article>
  );
}
