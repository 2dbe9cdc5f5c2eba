import type { CommandTree } from '../dispatcher/command-tree.ts';

const TARGET_MS = 50;

export function addTickCommand(tree: CommandTree): void {
  if (!tree.version.atLeast('1.20.3')) return;
  tree.require(3, 'tick');
  tree.add(['tick query'], (call) => {
    const times = call.game.tickTimes.toSorted((a, b) => a - b);
    const average = times.reduce((sum, time) => sum + time, 0) / times.length;
    const percentiles = [0.5, 0.95, 0.99].map((share) => (times[Math.floor(times.length * share)] ?? 0).toFixed(1));
    call.reply(`commands.tick.status.${average > TARGET_MS ? 'lagging' : 'running'}`);
    call.reply('commands.tick.query.rate.running', '20.0', average.toFixed(1), TARGET_MS.toFixed(1));
    call.reply('commands.tick.query.percentiles', ...percentiles, times.length);
    return 20;
  });
}
