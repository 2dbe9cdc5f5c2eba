import type { Run, Step } from '@lodewright/contracts';
import { setTimeout as sleep } from 'node:timers/promises';
import { rest, serverPath, type Target } from './gateway-client.ts';
import { printJson, printLine } from './terminal.ts';
import { unstyled } from './unstyled.ts';

const POLL_MS = 250;

const brief = (value: unknown): string => {
  const json = JSON.stringify(value ?? {});
  return json.length > 300 ? `${json.slice(0, 300)}...` : json;
};

function describe(step: Step, texts: Run['texts']): string | null {
  if (step.kind === 'text') return unstyled(step.text ?? '', texts);
  if (step.kind !== 'tool') return null;
  return `> ${step.tool} ${brief(step.input)}\n  ${step.error ? `${step.error.code}: ${step.error.message}` : brief(step.result)}`;
}

/** Starts a run and prints its steps as they come. Ctrl-C cancels the run. */
export async function followRun(
  prompt: string,
  options: Target & { player?: string; mode?: string; directory?: string; json?: boolean },
): Promise<void> {
  const { id } = await rest<{ id: string }>(options, 'POST', `${await serverPath(options)}/runs`, {
    prompt,
    player: options.player,
    mode: options.mode,
    directory: options.directory,
  });
  let cancel = false;
  process.once('SIGINT', () => (cancel = true));
  for (let shown = 0; ; await sleep(POLL_MS)) {
    if (cancel) await rest(options, 'POST', `/v1/runs/${id}/cancel`);
    const run = await rest<Run>(options, 'GET', `/v1/runs/${id}`);
    for (const step of options.json ? [] : run.steps.slice(shown)) {
      const line = describe(step, run.texts);
      if (line) printLine(line);
    }
    shown = run.steps.length;
    if (run.status === 'queued' || run.status === 'running') continue;
    if (options.json) printJson(run);
    if (run.error) throw new Error(`${run.error.code}: ${run.error.message}`);
    return;
  }
}
