// Players whisper to the bot, and their words flow on into its tasks and its tools' arguments. So a viewer sees what the
// companion did, and never what was said. An entry for the vote is private too, until it is on the ballot.
// History and the other admin tools are for operators, and so is a run that has used them.
import {
  BRAIN_MODES,
  type FailureData,
  type InputOf,
  type listAudit,
  type listTasks,
  type OutputOf,
  type Principal,
  type RoundView,
  type runProgress,
  type RunSummary,
  type Step,
  type VoteView,
} from '@lodewright/contracts';
import { findTool } from '@lodewright/tools';
import type { Bearer } from '../tokens/bearer.ts';

type AuditRecord = OutputOf<typeof listAudit>['items'][number];
type Task = OutputOf<typeof listTasks>['items'][number];
type Progress = InputOf<typeof runProgress>;

const isViewer = ({ principal }: Bearer): boolean => principal.role === 'viewer';
const isPrivate = (bearer: Bearer, actor: Principal): boolean => isViewer(bearer) && actor.role === 'companion';
const codeOnly = ({ code }: FailureData): FailureData => ({ code, message: 'An operator token can read why.' });

export function redactStep({ index, turn, at, kind, stopReason, usage, tool, error, durationMs }: Step): Step {
  return { index, turn, at, kind, stopReason, usage, tool, error: error && codeOnly(error), durationMs };
}

export function runFor(bearer: Bearer, run: RunSummary): RunSummary {
  if (!isPrivate(bearer, run.principal) && !(isViewer(bearer) && run.confidential)) return run;
  return { ...run, prompt: '', reply: null, error: run.error && codeOnly(run.error), withheld: true };
}

export function progressFor(bearer: Bearer, progress: Progress): Progress {
  const hides =
    isViewer(bearer) && (progress.confidential === true || BRAIN_MODES.some((mode) => mode === progress.mode));
  return hides && progress.step ? { ...progress, step: redactStep(progress.step) } : progress;
}

export function recordFor(bearer: Bearer, record: AuditRecord): AuditRecord {
  const isAdmins = isViewer(bearer) && findTool(record.tool)?.toolset === 'admin';
  if (!isPrivate(bearer, record.principal) && !isAdmins) return record;
  return { ...record, input: null, error: record.error && codeOnly(record.error), withheld: true };
}

export const taskFor = (bearer: Bearer, task: Task): Task => (isViewer(bearer) ? { ...task, title: '' } : task);

export function roundFor(bearer: Bearer, round: RoundView): RoundView {
  if (!isViewer(bearer)) return round;
  return { ...round, entries: round.entries.map((entry) => (entry.number === null ? { ...entry, text: '' } : entry)) };
}

export function voteFor(bearer: Bearer, { round, lastRound, ...vote }: VoteView): VoteView {
  return { ...vote, round: round && roundFor(bearer, round), lastRound: lastRound && roundFor(bearer, lastRound) };
}
