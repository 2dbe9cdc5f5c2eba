import type { SelfView } from '@lodewright/tools';
import type { ReactNode } from 'react';
import { Badge, Meter, Panel } from '../parts/panel.tsx';
import { Empty } from '../parts/states.tsx';
import { some, spoken, whereabouts } from '../parts/wording.ts';

const FULL = 20;
const LOW = 6;

function Vital({ label, value }: { label: string; value: number }): ReactNode {
  return (
    <div className="vital">
      <span>{label}</span>
      <Meter label={label} value={value} max={FULL} tone={value <= LOW ? 'bad' : 'good'} />
      <b>{Math.ceil(value)}</b>
    </div>
  );
}

/** The game's day starts at 06:00. */
function clockOf(timeOfDay: number): string {
  const minutes = Math.floor((((timeOfDay + 6_000) % 24_000) * 60) / 1_000);
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, '0')).join(':');
}

export function Vitals({ self }: { self: SelfView }): ReactNode {
  const alarm = self.onFire ? 'on fire' : self.reflex;
  return (
    <Panel title="Vitals" tools={alarm && <Badge status="blocked">{alarm}</Badge>}>
      <div>
        <Vital label="Health" value={self.health} />
        <Vital label="Food" value={self.food} />
        {self.air < FULL && <Vital label="Air" value={self.air} />}
      </div>
      <p className="facts">
        <span>{whereabouts(self.position)}</span>
        {self.biome && <span>{spoken(self.biome)}</span>}
        <span>{self.gameMode}</span>
        <span>{clockOf(self.timeOfDay)}</span>
      </p>
    </Panel>
  );
}

export function Inventory({ self: { inventory, held, armor, freeSlots } }: { self: SelfView }): ReactNode {
  return (
    <Panel title="Inventory" tools={<span className="facts">{some(freeSlots, 'free slot')}</span>}>
      {inventory.length === 0 ? (
        <Empty title="It carries nothing" />
      ) : (
        <ul className="inventory">
          {inventory.map(({ id, count }) => (
            <li key={id} className={id === held ? 'held' : undefined}>
              <b>
                {count} {id === held && <small>held</small>}
              </b>
              {spoken(id)}
            </li>
          ))}
        </ul>
      )}
      {armor.length > 0 && <p className="facts">Wears {armor.map(spoken).join(', ')}</p>}
    </Panel>
  );
}
