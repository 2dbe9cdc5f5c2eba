import { z } from 'zod';

export const SERVICE_NAMES = ['gateway', 'agent-orchestrator', 'memory', 'prompt-vote', 'mc-connector'] as const;
export type ServiceName = (typeof SERVICE_NAMES)[number];

/** Stands where a server's id would, in messages that concern no single server. */
export const PLATFORM = '_';

export const serverIdSchema = z
  .string()
  .regex(/^[a-z0-9][a-z0-9-]{0,31}$/, 'a server id is 1 to 32 of a-z, 0-9 and "-", and does not start with "-"');

/** A question to one replica of a service. */
export interface RequestContract<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  kind: 'request';
  service: ServiceName;
  name: string;
  /** After a time-out, a read is `unavailable` and a write is `outcome_unknown`. */
  effect: 'read' | 'write';
  timeoutMs: number;
  /** Only the replicas that have `directories` and Claude Code listen for it. */
  needsWorkspace?: boolean;
  input: Input;
  output: Output;
}

/** A fact that must not be lost. JetStream gives it at least once to one replica of each service that handles it. */
export interface EventContract<Data extends z.ZodType = z.ZodType> {
  kind: 'event';
  name: string;
  /** The next is handed out only once the last is handled, so the order holds across replicas. */
  isOrdered?: boolean;
  input: Data;
}

/** Live state. Every replica that listens at that moment hears it, and nobody else. */
export interface NewsContract<Data extends z.ZodType = z.ZodType> {
  kind: 'news';
  name: string;
  input: Data;
}

export type Contract = RequestContract | EventContract | NewsContract;
export type InputOf<C extends Contract> = z.output<C['input']>;
export type OutputOf<C extends RequestContract> = z.output<C['output']>;

export function defineRequest<Input extends z.ZodType, Output extends z.ZodType>(
  contract: Omit<RequestContract<Input, Output>, 'kind' | 'timeoutMs'> & { timeoutMs?: number },
): RequestContract<Input, Output> {
  return { kind: 'request', timeoutMs: 10_000, ...contract };
}

export function defineEvent<Data extends z.ZodType>(name: string, input: Data): EventContract<Data> {
  return { kind: 'event', name, input };
}

export function defineNews<Data extends z.ZodType>(name: string, input: Data): NewsContract<Data> {
  return { kind: 'news', name, input };
}

/** The server comes first, so that one NATS permission can confine a connector to its own. */
export function subjectOf(contract: Contract, serverId: string): string {
  const name = contract.kind === 'request' ? `${contract.service}.${contract.name}` : contract.name;
  return `lodewright.${serverId}.${contract.kind}.${name}`;
}

export const nothing = z.object({});
