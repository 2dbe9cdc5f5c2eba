import { Failure } from '@lodewright/contracts';
import type { Body } from '../body/body.ts';
import { UNBEATABLE } from '../client/mobs.ts';
import { fetchDrops } from '../skills/drops.ts';
import { canHit, drawWeapon, strike } from '../hands/fighting.ts';
import { nameOf } from '../client/ids.ts';
import { chase, type Entity, entityQuarry } from '../paths/chase.ts';
import { entitiesNear, isAlive, isMob } from '../client/entities.ts';
import type { Task } from '../timing/task.ts';
import type { Job } from '../job/job-context.ts';

const IN_VIEW = 128;
const MAX_BLOWS = 150;

/** Fights until the entity is dead or out of view, and fetches what it dropped. */
export async function hunt(
  body: Body,
  task: Task,
  entity: Entity,
  isDead: () => boolean = () => !isAlive(body, entity),
): Promise<void> {
  const isOver = (): boolean => isDead() || !entity.isValid;
  for (let blows = 0; !isOver(); blows++) {
    if (blows >= MAX_BLOWS) {
      throw new Failure(
        'not_hurt',
        `It still lives after ${MAX_BLOWS} tries. The server may protect it, or the bot needs a weapon.`,
      );
    }
    await chase(body, task, entityQuarry(entity), 1.5, {
      hurry: true,
      maxVisited: 6_000,
      until: () => isOver() || canHit(body, entity),
    });
    await drawWeapon(body, task, entity);
    await (canHit(body, entity) ? strike(body, task, entity, isOver) : task.wait(200));
  }
  // A player's things are theirs.
  if (entity.type !== 'player') await fetchDrops(body, task, entity.position.clone());
}

export const attack: Job<{ entity?: string; uuid?: string; count: number }> = (run, input) => {
  const { body } = run;
  const type = input.entity && nameOf(body.bot, 'entity', input.entity);
  const { metadataKeys } = (body.bot.registry.entitiesByName[type ?? ''] ?? {}) as { metadataKeys?: string[] };
  if (type === 'player' || (type && !metadataKeys?.includes('health'))) {
    throw new Failure('invalid_input', `${type} is no mob. Give a mob's type, or name a player.`);
  }
  const count = type ? input.count : 1;
  const engaged = new Set<Entity>();
  const dead = new Set<Entity>();
  const tally = run.keep('attack', { killed: 0 });
  // By the server's word, and also when it is a reflex that lands the last blow.
  const onDeath = (entity: Entity): void => {
    if (!engaged.has(entity) || dead.has(entity)) return;
    dead.add(entity);
    tally.killed++;
  };
  body.bot.on('entityDead', onDeath);
  run.cleanups.push(() => body.bot.off('entityDead', onDeath));
  const byOperator = body.requester?.isOperator ?? false;
  const next = (): { mob?: Entity; left?: string } =>
    type
      ? body.animals.prey([type], { sparesHerd: !byOperator })
      : { mob: entitiesNear(body, IN_VIEW, (entity) => entity.uuid === input.uuid && !dead.has(entity))[0] };
  const isDeadly = ({ name = '' }: Entity): boolean => name === 'creeper' || UNBEATABLE.includes(name);
  body.threats.isHunted = (entity) => !isDeadly(entity) && (type ? entity.name === type : entity.uuid === input.uuid);
  run.cleanups.push(() => (body.threats.isHunted = () => false));
  const isAtHand = (entity: Entity): boolean => body.threats.isHunted(entity) && canHit(body, entity);
  for (const entity of entitiesNear(body, IN_VIEW, isAtHand)) engaged.add(entity);

  return async (task) => {
    for (; tally.killed < count; await task.tick()) {
      run.progress(`attacking ${type ?? 'the target'}`, tally.killed, count);
      const { mob: target, left } = next();
      if (target && dead.has(target)) continue;
      if (!target)
        throw new Failure(
          'not_in_view',
          `The bot killed ${tally.killed} of ${count}, and sees no ${type ?? 'such entity'} that it may kill. ${left ?? 'Bring it nearer.'}`,
        );
      if (target.type === 'player' && !byOperator)
        throw new Failure('refused', 'Only an operator may send the bot against a player.');
      // An end crystal explodes, and the server kicks whoever strikes an item.
      if (target.type !== 'player' && !isMob(body, target))
        throw new Failure('invalid_input', "That is no mob. Give a mob's UUID.");
      const why = byOperator ? undefined : (body.animals.whyKept(target) ?? body.animals.whySpared(target));
      if (why)
        throw new Failure('refused', `That ${target.name} ${why}. Only an operator may send the bot against it.`);
      if (isDeadly(target))
        throw new Failure('too_dangerous', `The bot flees from a ${target.name}, and does not attack one.`);
      engaged.add(target);
      await hunt(body, task, target, () => dead.has(target));
    }
    run.progress('done', count, count);
    return `Killed ${tally.killed}${type ? ` ${type}` : ''}.`;
  };
};
