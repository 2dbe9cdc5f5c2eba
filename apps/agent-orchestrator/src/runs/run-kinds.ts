import type { InputOf, Principal, startRun } from '@lodewright/contracts';
import { Injectable } from '@nestjs/common';
import { Prisma, type Run } from '../generated/client.ts';
import type { RunReporter } from './run-reporter.ts';

/** A queued run's mode. Triage is stored as an `api` run, and told apart by its principal. */
export type RunKind = InputOf<typeof startRun>['mode'] | 'triage';

/** Carries out one kind of run. */
export interface Agent {
  /** It needs `directories` or Claude Code, which only some replicas have. */
  readonly needsWorkspace?: boolean;
  /** Its run works in one of `directories`, which the request names. */
  readonly takesDirectory?: boolean;
  /** Returns the model's last words, tags and all. Throws a `Failure`, or the signal's reason. */
  readonly run: (run: Run, reporter: RunReporter, signal: AbortSignal) => Promise<string>;
}

/** The agents import this folder, so they are handed in at start. */
@Injectable()
export class RunKinds {
  readonly agents = new Map<string, Agent>();

  agentOf({ mode, principal }: { mode: string; principal: unknown }): Agent {
    const agent = this.agents.get((principal as Principal).role === 'triage' ? 'triage' : mode);
    if (!agent) throw new Error(`No agent carries out runs of the mode ${mode}`);
    return agent;
  }

  /** A condition on the table of runs. */
  get needsWorkspace(): Prisma.Sql {
    const kinds = [...this.agents].flatMap(([kind, agent]) => (agent.needsWorkspace ? kind : []));
    return Prisma.sql`(CASE principal->>'role' WHEN 'triage' THEN 'triage' ELSE mode END = ANY(${kinds}::text[]))`;
  }
}
