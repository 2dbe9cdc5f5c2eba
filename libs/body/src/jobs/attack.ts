import { Failure } from '@lodewright/contracts';
import type * as tools from '@lodewright/tools';
import { entitiesNear, type Entity, isMob } from '../client/entities.ts';
import { nameOf } from '../client/ids.ts';
import { UNBEATABLE } from '../client/mobs.ts';
import { canHit } from '../hands/fighting.ts';
import { defineJob } from '../job/define-job.ts';
import { hunt } from '../skills/hunting.ts';

const IN_VIEW = 128;
export const attack = defineJob<typeof tools.attack>((job, input) => {
  const { body } = job;
  const type = input.entity && nameOf(body.bot, 'entity', input.entity);
  const { metadataKeys } = (body.bot.registry.entitiesByName[type ?? ''] ?? {}) as { metadataKeys?: string[] };
  if (type === 'player' || (type && !metadataKeys?.includes('health'))) {
    throw new Failure('invalid_input', `${type} is no mob. Give a mob's type, or name a player.`);
  }
  const uuid = input.playerUuid ?? input.uuid?.toLowerCase();
  const count = type ? input.count : 1;
  const engaged = new Set<Entity>();
  const dead = new Set<Entity>();
  const tally = job.keep('attack', { killed: 0 });
  // By the server's word, and also when it is a reflex that lands the last blow.
  const onDeath = (entity: Entity): void => {
    if (!engaged.has(entity) || dead.has(entity)) return;
    dead.add(entity);
    tally.killed++;
  };
  body.bot.on('entityDead', onDeath);
  job.cleanups.push(() => body.bot.off('entityDead', onDeath));
  const byOperator = body.requester?.isOperator ?? false;
  const next = (): { mob?: Entity; left?: string } =>
    type
      ? body.animals.prey([type], { sparesHerd: !byOperator })
      : { mob: entitiesNear(body, IN_VIEW, (entity) => entity.uuid === uuid && !dead.has(entity))[0] };
  const isDeadly = ({ name = '' }: Entity): boolean => name === 'creeper' || UNBEATABLE.includes(name);
  body.threats.isHunted = (entity) => !isDeadly(entity) && (type ? entity.name === type : entity.uuid === uuid);
  job.cleanups.push(() => (body.threats.isHunted = () => false));
  const isAtHand = (entity: Entity): boolean => body.threats.isHunted(entity) && canHit(body, entity);
  for (const entity of entitiesNear(body, IN_VIEW, isAtHand)) engaged.add(entity);

  return async (task) => {
    for (; tally.killed < count; await task.tick()) {
      job.progress(`attacking ${type ?? 'the target'}`, tally.killed, count);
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
    job.progress('done', count, count);
    return `Killed ${tally.killed}${type ? ` ${type}` : ''}.`;
  };
});
