// What a rule's code can reach: its tools, its event and its state.
import {
  type Happening,
  outside,
  plainWording,
  type Principal,
  RULE_LIMITS,
  type RuleTrigger,
} from '@lodewright/contracts';
import {
  askAgent,
  executeCode,
  RULE_EVENTS,
  type RuleEventKind,
  runConsoleCommand,
  offerButtons,
  showSidebar,
  type ToolDefinition,
  TOOLS_IN_RULES,
  toolsFor,
  typeScriptOf,
} from '@lodewright/tools';
import { markOutput } from '../../door/hidden-text/hiding.ts';
import type { Rule } from '../../generated/client.ts';

export const FIRING_LIMITS = {
  seconds: RULE_LIMITS.seconds,
  toolCalls: RULE_LIMITS.toolCalls,
  stateBytes: RULE_LIMITS.stateBytes,
};

const OF_PLAYER = ['player', 'uuid', 'position'];

export const triggersOf = ({ on }: Pick<Rule, 'on'>): RuleTrigger[] => on as RuleTrigger[];

/** A name that a player could have chosen is marked. */
export const nameOf = ({ name, trust }: Pick<Rule, 'name' | 'trust'>): string =>
  trust === 'operator' ? name : outside(name);

export const kindOf = (trigger: RuleTrigger): RuleEventKind =>
  'event' in trigger ? trigger.event : (Object.keys(trigger).find((key) => key in RULE_EVENTS) as RuleEventKind);

export const kindsOf = (on: RuleTrigger[], code: string): RuleEventKind[] => [
  ...new Set(on.map(kindOf)),
  ...(code.includes(offerButtons.name) ? (['button'] as const) : []),
];

/** Its author's tools, but for those that show outside text, start more code, or always need a person. */
export function toolsOfRule(author: Principal): ToolDefinition[] {
  const own = toolsFor({ ...author, rule: { id: '', name: '' } }, null).filter(
    (tool) =>
      !tool.taints &&
      !tool.showsWorld &&
      tool !== executeCode &&
      tool.approval !== 'moderation' &&
      tool.approval !== 'erasure',
  );
  // A run would give a vote winner a fresh allowance.
  const withheld: ToolDefinition[] = author.role === 'vote-winner' ? [askAgent, showSidebar] : [];
  return [...own, ...TOOLS_IN_RULES.filter((tool) => !withheld.includes(tool))];
}

/** The types of `event` and `state`. With triggers of several kinds, `event.player` can be read before `kind` is tested. */
export function typesOfScope(kinds: RuleEventKind[]): Record<string, string> {
  const schemas = kinds.map((kind) => RULE_EVENTS[kind]);
  const variants = schemas.map((schema) => {
    const absent = OF_PLAYER.filter((field) => !(field in schema.shape) && schemas.some(({ shape }) => field in shape));
    return typeScriptOf(schema).replace(/ }$/, `${absent.map((field) => `; ${field}?: undefined`).join('')} }`);
  });
  return { event: variants.join(' | '), state: 'Record<string, any>' };
}

/** The event as the code reads it, with all that a player could have written marked. */
export function eventOf({ player, ...fields }: Happening, trigger: number): unknown {
  const schema = RULE_EVENTS[fields.kind as RuleEventKind];
  return markOutput(schema, schema.parse({ ...fields, trigger, player: player?.name, uuid: player?.uuid }));
}

/** Whether the game could not even read a rule's command. That is a fault in the code, and is thrown in it. */
export function complaintIn(tool: string, result: Record<string, unknown> | undefined): string | undefined {
  const { status, feedback } = (result ?? {}) as { status?: string; feedback?: string };
  const isUnread =
    tool === runConsoleCommand.name && status === 'failed' && plainWording(feedback ?? '').includes('<--[HERE]');
  return isUnread ? feedback : undefined;
}
