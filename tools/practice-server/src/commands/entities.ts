import { position } from '../arguments/coordinates.ts';
import { entities } from '../arguments/entities.ts';
import { nbtCompound } from '../arguments/nbt.ts';
import { resource, word } from '../arguments/primitives.ts';
import { hurt } from '../combat/damage.ts';
import { discard } from '../combat/death.ts';
import { type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import { entityOf } from '../dispatcher/source.ts';
import { loadEntityData } from '../entities/entity-data.ts';
import { Entity } from '../entities/entity.ts';
import { child, compound, uuidOf } from '../nbt/tag.ts';
import { fail } from '../syntax/command-error.ts';
import { joined } from '../text/text.ts';
import { isSpawnable } from '../world/position.ts';

const NOT_SUMMONABLE = ['player', 'fishing_bobber'];
const MAX_TAGS = 1024;
const entityType = resource('entity', 'minecraft:entity_type', (id, version) =>
  Object.hasOwn(version.data.entitiesByName, id),
);
const pos = position('pos');
const targets = entities('targets');
const tagName = word('name');

export function addEntityCommands(tree: CommandTree): void {
  tree.add(['summon', entityType, OPTIONAL, pos, OPTIONAL, nbtCompound], (call) => {
    const { game, source } = call;
    const [type, at, data] = [
      call.get(entityType),
      call.optional(pos) ?? source.position,
      call.optional(nbtCompound) ?? compound(),
    ];
    if (NOT_SUMMONABLE.includes(type)) fail('entity.not_summonable', `minecraft:${type}`);
    if (!isSpawnable(at)) fail('commands.summon.invalidPosition');
    const uuid = uuidOf(child(data, 'UUID'));
    if ([...game.entities].some((other) => other.uuid === uuid)) fail('commands.summon.failed.uuid');
    const summoned = new Entity(game, type, source.dimension, at, uuid);
    loadEntityData(summoned, data);
    summoned.position = at;
    game.entities.add(summoned);
    call.report('commands.summon.success', summoned.displayName);
    return 1;
  });

  tree.add(['kill', OPTIONAL, targets], (call) => {
    const victims = call.optional(targets) ?? [entityOf(call.source)];
    for (const victim of victims) {
      if (victim.isLiving && victim.health > 0) hurt(victim, Infinity, { type: 'generic_kill' });
      else if (victim.type !== 'player') discard(victim);
    }
    return call.reportOn(victims, 'commands.kill.success');
  });

  const changes = {
    add: (tags: Set<string>, name: string) => !tags.has(name) && tags.size < MAX_TAGS && tags.add(name),
    remove: (tags: Set<string>, name: string) => tags.delete(name),
  };
  for (const [verb, change] of Object.entries(changes)) {
    tree.add(['tag', targets, verb, tagName], (call) => {
      const [found, name] = [call.get(targets), call.get(tagName)];
      const changed = found.filter(({ tags }) => change(tags, name)).length || fail(`commands.tag.${verb}.failed`);
      call.reportOn(found, `commands.tag.${verb}.success`, (who) => [name, who]);
      return changed;
    });
  }

  tree.add(['tag', targets, 'list'], (call) => {
    const found = call.get(targets);
    const tags = [...new Set(found.flatMap((each) => [...each.tags]))].sort();
    const only = found.length === 1 ? found[0] : undefined;
    const [key, who] = only
      ? ['commands.tag.list.single', only.displayName]
      : ['commands.tag.list.multiple', found.length];
    if (tags.length === 0) call.reply(`${key}.empty`, who);
    else call.reply(`${key}.success`, who, tags.length, joined(tags.map((text) => ({ text, color: 'green' }))));
    return tags.length;
  });
}
