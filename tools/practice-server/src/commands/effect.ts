import { entities } from '../arguments/entities.ts';
import { boolean, integer, resource } from '../arguments/primitives.ts';
import { type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import { entityOf } from '../dispatcher/source.ts';
import { addEffect, effectId, removeEffect } from '../entities/effects.ts';
import { fail } from '../syntax/command-error.ts';
import { translate } from '../text/text.ts';

/** Their duration is given in ticks, not seconds. */
const INSTANT = ['instant_health', 'instant_damage', 'saturation'];
const targets = entities('targets');
const effect = resource('effect', 'minecraft:mob_effect', (id, version) => effectId(id, version) !== undefined);
const seconds = integer('seconds', 1, 1_000_000);
const amplifier = integer('amplifier', 0, 255);
const hideParticles = boolean('hideParticles');

export function addEffectCommand(tree: CommandTree): void {
  for (const length of [seconds, 'infinite']) {
    const start = ['effect give', targets, effect, ...(length === seconds ? [OPTIONAL] : [])];
    tree.add([...start, length, OPTIONAL, amplifier, OPTIONAL, hideParticles], (call) => {
      const [found, name, given] = [call.get(targets), call.get(effect), call.optional(seconds)];
      const duration = length === 'infinite' ? -1 : INSTANT.includes(name) ? (given ?? 1) : (given ?? 30) * 20;
      const applied = { duration, amplifier: call.optional(amplifier) ?? 0, particles: !call.optional(hideParticles) };
      const changed =
        found.filter((target) => addEffect(target, name, applied)).length || fail('commands.effect.give.failed');
      call.reportOn(found, 'commands.effect.give.success', (who) => [
        translate(`effect.minecraft.${name}`),
        who,
        Math.trunc(duration / 20),
      ]);
      return changed;
    });
  }

  tree.add(['effect clear', OPTIONAL, targets, OPTIONAL, effect], (call) => {
    const [found, name] = [call.optional(targets) ?? [entityOf(call.source)], call.optional(effect)];
    const key = `commands.effect.clear.${name ? 'specific' : 'everything'}`;
    const cleared = found.filter(
      (target) => (name ? [name] : [...target.effects.keys()]).filter((each) => removeEffect(target, each)).length > 0,
    );
    if (cleared.length === 0) fail(`${key}.failed`);
    call.reportOn(found, `${key}.success`, (who) => (name ? [translate(`effect.minecraft.${name}`), who] : [who]));
    return cleared.length;
  });
}
