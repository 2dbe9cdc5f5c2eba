import type { listUsage, OutputOf, RunSummary } from '@lodewright/contracts';
import type { Stack } from '@lodewright/e2e/stack';
import { setTimeout as sleep } from 'node:timers/promises';
import { Scene } from './scene.ts';
import type { EvalTask } from './tasks.ts';

const TIME_LIMIT_MS = 6 * 60_000;
const LOOK_EVERY_MS = 500;

export interface Score {
  task: string;
  to: EvalTask['to'];
  success: boolean;
  calls: number;
  tokens: number;
  seconds: number;
  /** How its last run failed, if it did. */
  error: RunSummary['error'];
}

async function spent(stack: Stack): Promise<{ calls: number; tokens: number }> {
  const { items, total } = (await stack.rest<OutputOf<typeof listUsage>>('GET', '/v1/usage?limit=200')).body;
  return { calls: items.reduce((sum, { calls }) => sum + calls, 0), tokens: total.totalTokens };
}

/** The player's runs, newest first, once they have all ended. Undefined if the time ran out. */
async function settled(stack: Stack, player: string): Promise<RunSummary[] | undefined> {
  for (const deadline = Date.now() + TIME_LIMIT_MS; Date.now() < deadline; await sleep(LOOK_EVERY_MS)) {
    const { items } = (await stack.rest<{ items: RunSummary[] }>('GET', '/v1/runs')).body;
    const runs = items.filter((run) => run.player === player);
    if (runs.length === 0 || runs.some(({ finishedAt }) => finishedAt === null)) continue;
    const open = await stack.sql("SELECT 1 FROM lodewright_orchestrator.companion_tasks WHERE status = 'open'");
    if (open.length === 0) return runs;
  }
  return undefined;
}

export async function tryTask(stack: Stack, task: EvalTask, number: number): Promise<Score> {
  const scene = await Scene.open(stack, number);
  await scene.run(...(task.setUp?.(scene) ?? []));
  if (await task.succeeded(scene)) throw new Error(`The task ${task.name} counts as done before it has begun.`);
  const [before, startedAt] = [await spent(stack), Date.now()];
  if (task.to === 'operator') await stack.startRun(task.prompt(scene), scene.name);
  else scene.player.bot.chat(task.prompt(scene));

  let runs = await settled(stack, scene.name);
  for (const prompt of task.followUps ?? []) {
    if (!runs) break;
    await stack.rest('POST', '/v1/servers/default/runs', { prompt, player: scene.name, follows: runs[0]?.id });
    runs = await settled(stack, scene.name);
  }
  const seconds = Math.round((Date.now() - startedAt) / 1000);
  const success = await task.succeeded(scene);
  if (!runs) {
    scene.player.bot.chat('!admin stop');
    await settled(stack, scene.name);
  }
  const after = await spent(stack);
  scene.player.bot.end();
  const error = runs ? (runs[0]?.error ?? null) : { code: 'timed_out', message: 'It was stopped after six minutes.' };
  return {
    task: task.name,
    to: task.to,
    success,
    calls: after.calls - before.calls,
    tokens: after.tokens - before.tokens,
    seconds,
    error,
  };
}
