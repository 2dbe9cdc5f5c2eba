import type { showBossBar } from '@lodewright/contracts';
import type { z } from 'zod';
import type { Round } from '../rounds/state.ts';

export const BAR_ID = 'vote';

/** The game announces each change of a bar to operators, so it moves in steps until the last seconds. */
const STEP_SECONDS = 5;

export function countdownBar(round: Round, now: number): z.input<typeof showBossBar.input> {
  const submitting = round.phase === 'submit';
  const total = round.rules[submitting ? 'submit-seconds' : 'vote-seconds'];
  const exact = Math.max(0, Math.ceil((round.endsAt - now) / 1000));
  const left = Math.min(total, exact <= STEP_SECONDS ? exact : Math.ceil(exact / STEP_SECONDS) * STEP_SECONDS);
  return {
    id: BAR_ID,
    title: `${submitting ? 'Writing prompts' : 'Vote in chat'}: ${left} s left`,
    progress: left / total,
    color: submitting ? 'yellow' : 'green',
  };
}
