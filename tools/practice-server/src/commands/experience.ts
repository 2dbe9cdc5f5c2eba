import { player as onePlayer, players } from '../arguments/entities.ts';
import { integer } from '../arguments/primitives.ts';
import type { CommandTree } from '../dispatcher/command-tree.ts';
import { type Experience, pointsForNextLevel, withLevel, withPoints } from '../players/experience.ts';
import { fail } from '../syntax/command-error.ts';

const [target, targets] = [onePlayer('target'), players('targets')];
const amounts = { add: integer('amount'), set: integer('amount', 0) };

/** Undefined where the change is not possible. */
const CHANGES: Record<string, (before: Experience, amount: number) => Experience | undefined> = {
  'add points': withPoints,
  'add levels': (before, amount) => withLevel(before, before.level + amount),
  'set points': ({ level }, points) => (points < pointsForNextLevel(level) ? { level, points } : undefined),
  'set levels': withLevel,
};

export function addExperienceCommand(tree: CommandTree): void {
  for (const unit of ['points', 'levels'] as const) {
    for (const action of ['add', 'set'] as const)
      for (const ending of unit === 'points' ? [[], [unit]] : [[unit]])
        tree.add(['experience', action, targets, amounts[action], ...ending], (call) => {
          const [chosen, amount] = [call.get(targets), call.get(amounts[action])];
          const changed = chosen.filter((player) => {
            const next = CHANGES[`${action} ${unit}`]?.({ level: player.xpLevel, points: player.xpPoints }, amount);
            if (next) [player.xpLevel, player.xpPoints] = [next.level, next.points];
            return next;
          });
          if (changed.length === 0) fail('commands.experience.set.points.invalid');
          return call.reportOn(chosen, `commands.experience.${action}.${unit}.success`, (who) => [amount, who]);
        });

    tree.add(['experience query', target, unit], (call) => {
      const { displayName, xpLevel, xpPoints } = call.get(target);
      const amount = unit === 'levels' ? xpLevel : xpPoints;
      call.reply(`commands.experience.query.${unit}`, displayName, amount);
      return amount;
    });
  }
  tree.redirect(['xp'], ['experience']);
}
