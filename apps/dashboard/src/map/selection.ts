import type { MAX_GROUND_SIDE, measureGround, OutputOf } from '@lodewright/contracts';
import { useState } from 'react';
import { get, withQuery } from '../gateway/rest.ts';
import { useSession } from '../session.ts';
import type { Box } from './marks.ts';
import type { Rectangle } from './projection.ts';

const MEASURED: typeof MAX_GROUND_SIDE = 1_024;
/** Every dimension has these heights. */
const USUAL = { lowest: 0, highest: 255 };

type Ground = OutputOf<typeof measureGround>;

interface Selected {
  dimension: string;
  box: Box;
  isMeasuring?: boolean;
  /** Where its heights came from. */
  note?: string;
}

export interface Selection extends Partial<Selected> {
  set: (box: Box | undefined) => void;
  /** A map has no heights, so those come from the ground there. */
  draw: (rectangle: Rectangle) => void;
}

/** The box that an operator has drawn. It belongs to its dimension. */
export function useSelection(dimension: string): Selection {
  const { server } = useSession();
  const [selected, setSelected] = useState<Selected>();

  const draw = ({ from, to }: Rectangle): void => {
    const boxOf = ({ lowest, highest }: typeof USUAL): Box => ({
      from: { ...from, y: lowest },
      to: { ...to, y: highest },
    });
    const drawn = { dimension, box: boxOf(USUAL), isMeasuring: true };
    setSelected(drawn);
    const finish = (heights: typeof USUAL, note: string): void =>
      setSelected((now) => (now === drawn ? { dimension, box: boxOf(heights), note } : now));
    if (Math.max(to.x - from.x, to.z - from.z) >= MEASURED)
      return finish(USUAL, 'It is too wide to measure the ground. Check its heights.');
    const sides = { dimension, west: from.x, north: from.z, east: to.x, south: to.z };
    get<Ground>(withQuery(`/servers/${server}/terrain/ground`, sides)).then(
      ({ surface, around }) =>
        finish(
          around ?? USUAL,
          surface
            ? `The surface is at y ${surface.lowest} to ${surface.highest}.`
            : 'The map has no ground there. Check its heights.',
        ),
      (error: Error) => finish(USUAL, `The ground was not measured, so check its heights. ${error.message}`),
    );
  };
  return {
    ...(selected?.dimension === dimension && selected),
    draw,
    set: (box) => setSelected(box && { dimension, box }),
  };
}
