import type { serverHealth, ToolOutput } from '@lodewright/tools';
import { shownName } from '../../game/players/players.ts';

type Health = Omit<ToolOutput<typeof serverHealth>, 'causes' | 'notes'>;
export type BusyChunk = Health['chunks'][number];
export type Load = Pick<BusyChunk, 'entities' | 'items' | 'hoppers' | 'spawners'>;

/** A rough cost of each beside a mob's, and how many in one chunk are worth naming. */
const LOADS: Record<keyof Load, { cost: number; many: number; name: string; advice: string }> = {
  entities: { cost: 1, many: 50, name: 'entities', advice: 'Thin them out, or spread them.' },
  items: { cost: 0.5, many: 100, name: 'dropped items', advice: 'A farm may be overflowing.' },
  hoppers: { cost: 0.5, many: 50, name: 'hoppers', advice: 'Lock those that are idle, or use water.' },
  spawners: { cost: 10, many: 4, name: 'spawners', advice: 'Light them while they are not in use.' },
};
const KINDS = Object.keys(LOADS) as (keyof Load)[];
const MANY_ENTITIES = 3_000;
/** Faster than a horse, in blocks a second. */
export const FAST = 15;
const COST_OF_FLYING = 150;
const MAX_CAUSES = 6;

export const costOf = (load: Load): number => KINDS.reduce((sum, kind) => sum + load[kind] * LOADS[kind].cost, 0);

const listOf = (names: string[]): string => names.slice(0, 3).map(shownName).join(', ');
const short = (id: string): string => id.replace(/^minecraft:/, '');

function causesIn(chunk: BusyChunk): { cost: number; text: string }[] {
  const { position, loaded, commonest, near } = chunk;
  const where = `around x ${position.x}, z ${position.z} in ${short(position.dimension)}`;
  const who = near.length > 0 ? `, near ${listOf(near)}` : loaded ? '' : ', whenever somebody is there';
  return KINDS.filter((kind) => chunk[kind] >= LOADS[kind].many).map((kind) => {
    const { cost, name, advice } = LOADS[kind];
    const mostly = kind === 'entities' && commonest ? ` (mostly ${short(commonest)})` : '';
    return {
      cost: (chunk[kind] * cost) / (loaded ? 1 : 100),
      text: `${chunk[kind]} ${name}${mostly} ${where}${who}. ${advice}`,
    };
  });
}

/** The likeliest first. `fast` are the players who travel faster than `FAST`. */
export function likelyCauses({ tick, entities, lag, chunks }: Health, fast: string[]): string[] {
  const found = chunks.flatMap(causesIn);
  const spread = entities - chunks.reduce((sum, chunk) => sum + (chunk.loaded ? chunk.entities + chunk.items : 0), 0);
  if (spread >= MANY_ENTITIES)
    found.push({ cost: spread / 4, text: `${entities} entities are loaded in all. Lower simulation-distance.` });
  if (fast.length > 0) {
    const text = `Fast travel by ${listOf(fast)}, for which the server must load or generate land. Generate it ahead, or lower view-distance.`;
    found.push({ cost: fast.length * COST_OF_FLYING, text });
  }
  const causes = found
    .sort((a, b) => b.cost - a.cost)
    .slice(0, MAX_CAUSES)
    .map(({ text }) => text);

  const isSlow = tick !== null && tick.averageMs > tick.targetMs;
  if (isSlow || lag.length > 0) {
    const when = isSlow || !tick ? '' : 'Ticks are on time now, so the lag comes in bursts. ';
    causes.push(
      `${when}What cannot be seen from here: a plugin, redstone, too little memory, or a busy host. A profiler such as spark tells which.`,
    );
  } else if (tick) {
    causes.push(
      'Ticks are on time, and no lag is on record. If players feel some, it is likely their connection or their own computer.',
    );
  } else {
    causes.push('No lag is on record, but this server does not tell its tick time.');
  }
  return causes;
}
