// `npm run eval`: operator and companion tasks on the user's own models, scored from the game's state.
import { ownModels } from '@lodewright/e2e/own-models';
import { Stack } from '@lodewright/e2e/stack';
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { TASKS } from './tasks.ts';
import { type Score, tryTask } from './trial.ts';

/** After one of these, every further task would fail alike and say nothing about the model. */
const SETUP_FAULTS = ['model_key_refused', 'model_not_found', 'model_unreachable', 'model_quota_spent', 'budget_spent'];

const row = (...cells: (string | number)[]): string =>
  cells
    .map((cell, index) => (index < 3 ? String(cell).padEnd(index === 0 ? 17 : 10) : String(cell).padStart(9)))
    .join('');

async function evaluate(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { config: { type: 'string' }, json: { type: 'string' } },
    allowPositionals: true,
  });
  const unknown = positionals.find((name) => !TASKS.some((task) => task.name === name));
  if (unknown)
    throw new Error(`There is no task "${unknown}". Choose from ${TASKS.map(({ name }) => name).join(', ')}.`);
  const { roles, models, env } = ownModels({
    ...process.env,
    ...(values.config && { LODEWRIGHT_CONFIG: values.config }),
  });

  console.log(`On the practice server, with ${roles.map(({ role, model }) => `${role} ${model}`).join(', ')}\n`);
  const stack = await Stack.start({ models, practice: { operators: 'everyone' } }, env);
  process.once('SIGINT', () => void stack.stop().then(() => process.exit(130)));
  const scores: Score[] = [];
  try {
    await stack.botJoined();
    await stack.console('difficulty peaceful');
    console.log(row('Task', 'For', 'Result', 'Calls', 'Tokens', 'Seconds'));
    for (const task of TASKS.filter(({ name }) => positionals.length === 0 || positionals.includes(name))) {
      const score = await tryTask(stack, task, scores.length + 1);
      const { success, calls, tokens, seconds, error } = score;
      if (error && SETUP_FAULTS.includes(error.code)) throw new Error(error.message);
      scores.push(score);
      console.log(
        row(task.name, task.to, success ? 'success' : 'FAILED', calls, tokens, seconds) +
          (error ? `  ${error.code}` : ''),
      );
    }
  } finally {
    await stack.stop();
  }
  const sum = (key: 'success' | 'calls' | 'tokens' | 'seconds'): number =>
    scores.reduce((total, score) => total + Number(score[key]), 0);
  console.log(row('All', '', `${sum('success')} of ${scores.length}`, sum('calls'), sum('tokens'), sum('seconds')));
  const used = Object.fromEntries(roles.map(({ role, model }) => [role, model]));
  if (values.json)
    writeFileSync(values.json, `${JSON.stringify({ server: 'practice', models: used, scores }, null, 2)}\n`);
}

await evaluate().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
