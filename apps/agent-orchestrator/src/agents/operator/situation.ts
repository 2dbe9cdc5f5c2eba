import type { getPlayer, getServerInfo, recall, ToolOutput } from '@lodewright/tools';

type Player = ToolOutput<typeof getPlayer>;

export interface Situation {
  player?: Player;
  server?: ToolOutput<typeof getServerInfo>;
  nearby?: ToolOutput<typeof recall>;
}

const bare = (id: string | null): string => id?.replace('minecraft:', '') ?? 'unknown';
const blockAt = ({ x, y, z }: { x: number; y: number; z: number }): string => [x, y, z].map(Math.floor).join(' ');

/** The game's day begins at six. */
function clockOf(ticks: number): string {
  const minutes = Math.floor((((ticks + 6_000) % 24_000) * 60) / 1_000);
  const part = ticks % 24_000 >= 13_000 && ticks % 24_000 < 23_000 ? 'night' : 'day';
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')} (${part})`;
}

/** Viewers may read what a model makes of these, so they hold nothing that is for operators alone. */
function playerLines(player: Player): string[] {
  if (!player.online) return ['They are offline.'];
  const { dimension, facing, gameMode, lookingAt: block, lookingAtEntity: entity, heldItem: item } = player;
  const named = (name: string | undefined): string => (name ? ` named ${name}` : '');
  const sights = [
    entity &&
      `the ${bare(entity.type)}${named(entity.name ?? entity.customName)} (UUID ${entity.uuid}) at ${blockAt(entity)}`,
    block && `the ${block.face} face of ${bare(block.block)} at ${blockAt(block)}`,
  ].filter(Boolean);
  return [
    `They stand at ${blockAt(player)} in ${bare(dimension)}, facing ${facing}, in ${gameMode} mode.`,
    `They look at ${sights.join(', and behind it ') || 'nothing near'}.`,
    `They hold ${item ? `${item.count} ${bare(item.id)}${named(item.customName)}` : 'nothing'}.`,
  ];
}

/** What the speaker takes for granted. Its parts have passed the door, so players' text is in tags. */
export function situationLines({ player, server, nearby }: Situation): string[] {
  return [
    ...(player ? playerLines(player) : []),
    ...(typeof server?.timeOfDay === 'number' ? [`Time in the game: ${clockOf(server.timeOfDay)}`] : []),
    ...(nearby?.lines.length ? ['Remembered nearby:', ...nearby.lines] : []),
  ];
}
