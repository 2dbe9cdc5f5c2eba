import { breakBlock } from '../entities/dropped-items.ts';
import { own } from '../game/version.ts';
import { EQUIPMENT } from '../items/inventory.ts';
import { withCount } from '../items/item-stack.ts';
import { sendBlockChanges } from '../network/chunk-stream.ts';
import { AIR } from '../world/chunk.ts';
import { distance, type Position } from '../world/position.ts';
import type { Player } from './player.ts';
import { toss } from './window.ts';

const [START_DIGGING, FINISH_DIGGING, DROP_STACK, DROP_ONE, SWAP_HANDS] = [0, 2, 3, 4, 6];
const FACES = [
  [0, -1, 0],
  [0, 1, 0],
  [0, 0, -1],
  [0, 0, 1],
  [-1, 0, 0],
  [1, 0, 0],
] as const;
const REPLACEABLE = ['air', 'cave_air', 'water', 'lava', 'grass', 'short_grass', 'fern', 'snow', 'fire'];
const REACH = 6;

/** Digging and placing, and the keys that share their packet. */
export function handleBuilding(player: Player): void {
  const { connection, game, inventory } = player;
  const mayBuild = ({ x, y, z }: Position): boolean =>
    (player.gameMode === 'survival' || player.gameMode === 'creative') &&
    distance({ ...player.position, y: player.position.y + 1.62 }, { x: x + 0.5, y: y + 0.5, z: z + 0.5 }) <= REACH;
  // A client shows its own guess until the action is acknowledged, and then goes back to what it was last sent.
  const settle = (sequenceId: number): void => {
    sendBlockChanges(game);
    connection.send('acknowledge_player_digging', { sequenceId });
    player.sendInventory();
  };

  connection.on('block_dig', ({ status, location, sequence }) => {
    const { dimension } = player;
    const { slots, heldSlot, held } = inventory;
    if (status === DROP_STACK || status === DROP_ONE) slots[heldSlot] = toss(player, held, status === DROP_STACK);
    if (status === SWAP_HANDS) [slots[heldSlot], slots[EQUIPMENT.offhand]] = [slots[EQUIPMENT.offhand], held];
    if ((status === START_DIGGING || status === FINISH_DIGGING) && mayBuild(location)) {
      const { diggable, hardness, harvestTools } = dimension.block(location);
      const harvests = !harvestTools || (held && harvestTools[game.version.data.itemsByName[held.name]?.id ?? -1]);
      const broken = diggable && (status === FINISH_DIGGING || hardness === 0);
      if (player.gameMode === 'creative' || (broken && !harvests)) dimension.setBlock(location, AIR);
      else if (broken) breakBlock(game, dimension, location);
    }
    settle(sequence);
  });

  connection.on('block_place', ({ hand, location, direction, sequence }) => {
    const { dimension } = player;
    const slot = hand === 0 ? inventory.heldSlot : EQUIPMENT.offhand;
    const stack = inventory.slots[slot];
    const block = stack && own(game.version.data.blocksByName, stack.name);
    const face = FACES[direction];
    if (block && face && mayBuild(location)) {
      const isFree = (position: Position): boolean => REPLACEABLE.includes(dimension.block(position).name);
      const target = isFree(location)
        ? location
        : { x: location.x + face[0], y: location.y + face[1], z: location.z + face[2] };
      const placed = isFree(target) && dimension.setBlock(target, block.defaultState);
      if (placed && player.gameMode !== 'creative') inventory.slots[slot] = withCount(stack, stack.count - 1);
    }
    settle(sequence);
  });
}
