import { position, rotation } from '../arguments/coordinates.ts';
import { entities, entity } from '../arguments/entities.ts';
import type { Call } from '../dispatcher/call.ts';
import { type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import { entityOf } from '../dispatcher/source.ts';
import type { Entity } from '../entities/entity.ts';
import { travel } from '../players/entering.ts';
import { fail } from '../syntax/command-error.ts';
import { isSpawnable, rotationTowards, wrapDegrees } from '../world/position.ts';

const targets = entities('targets');
const destination = entity('destination');
const location = position('location');
const facingLocation = position('facingLocation');
const facingEntity = entity('facingEntity');

export function addTeleportCommand(tree: CommandTree): void {
  tree.add(['teleport', location], toLocation);
  tree.add(['teleport', destination], toEntity);
  tree.add(['teleport', targets, location, OPTIONAL, rotation], toLocation);
  tree.add(['teleport', targets, location, 'facing', facingLocation], toLocation);
  tree.add(['teleport', targets, location, 'facing entity', facingEntity], toLocation);
  tree.add(['teleport', targets, destination], toEntity);
  tree.redirect(['tp'], ['teleport']);
}

function travellers(call: Call): Entity[] {
  return call.optional(targets) ?? [entityOf(call.source)];
}

function toEntity(call: Call): number {
  const [moved, goal] = [travellers(call), call.get(destination)];
  for (const traveller of moved) travel(traveller, goal.dimension, goal.position, goal.rotation);
  return call.reportOn(moved, 'commands.teleport.success.entity', (who) => [who, goal.displayName]);
}

function toLocation(call: Call): number {
  const [moved, goal] = [travellers(call), call.get(location)];
  if (!isSpawnable(goal)) fail('commands.teleport.invalidPosition');
  const focus = call.optional(facingLocation) ?? call.optional(facingEntity)?.position;
  const turn = focus ? rotationTowards(goal, focus) : call.optional(rotation);
  const bounded = turn && { yaw: wrapDegrees(turn.yaw), pitch: Math.max(-90, Math.min(90, wrapDegrees(turn.pitch))) };
  for (const traveller of moved) travel(traveller, call.source.dimension, goal, bounded);
  return call.reportOn(moved, 'commands.teleport.success.location', (who) => [
    who,
    goal.x.toFixed(6),
    goal.y.toFixed(6),
    goal.z.toFixed(6),
  ]);
}
