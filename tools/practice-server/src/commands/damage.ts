import { position } from '../arguments/coordinates.ts';
import { entity } from '../arguments/entities.ts';
import { constant, resource } from '../arguments/primitives.ts';
import { strike } from '../combat/explosion.ts';
import type { Call } from '../dispatcher/call.ts';
import { type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import { javaDecimal } from '../nbt/snbt-printer.ts';
import { registryId } from '../network/registries.ts';
import { fail } from '../syntax/command-error.ts';
import type { Reader } from '../syntax/reader.ts';

function readAmount(reader: Reader): number {
  const start = reader.cursor;
  const value = reader.number('float');
  if (value < 0) throw reader.errorAt(start, 'argument.float.low', '0.0', javaDecimal(value));
  return value;
}

const target = entity('target');
const amount = constant('amount', 'brigadier:float', readAmount, {
  flags: { unused: 0, min_present: 1, max_present: 0 },
  min: 0,
});
const damageType = resource(
  'damageType',
  'minecraft:damage_type',
  (id, version) => registryId(version, 'damage_type', id) !== undefined,
);
const location = position('location');
const direct = entity('entity');
const cause = entity('cause');

export function addDamageCommand(tree: CommandTree): void {
  tree.add(['damage', target, amount, OPTIONAL, damageType, OPTIONAL, 'at', location], damage);
  tree.add(['damage', target, amount, damageType, 'by', direct, OPTIONAL, 'from', cause], damage);
}

function damage(call: Call): number {
  const [victim, points, by] = [call.get(target), call.get(amount), call.optional(direct)];
  const type = call.optional(damageType) ?? 'generic';
  if (
    !strike(victim, points, {
      type,
      attacker: call.optional(cause) ?? by,
      direct: by,
      from: call.optional(location) ?? by?.position,
    })
  )
    fail('commands.damage.invulnerable');
  call.report('commands.damage.success', javaDecimal(points), victim.displayName);
  return 1;
}
