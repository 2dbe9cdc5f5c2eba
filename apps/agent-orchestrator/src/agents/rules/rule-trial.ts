import {
  boxOfRegion,
  checkDepth,
  Failure,
  type Happening,
  matchCommand,
  outside,
  parseInput,
  type Principal,
  RULE_LIMITS,
  type RuleTrigger,
  type ToolOutcome,
} from '@lodewright/contracts';
import { Bus, toFailure } from '@lodewright/service';
import {
  type Caller,
  jsonSchemasOf,
  OVERWORLD,
  type ruleAdd,
  runConsoleCommand,
  type ToolInput,
  type ToolOutput,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { type Context, Contexts } from '../../door/contexts/contexts.ts';
import { Door, permittedTool } from '../../door/door.ts';
import { HiddenTexts } from '../../door/hidden-text/hidden-texts.ts';
import { tagNumbersIn } from '../../door/hidden-text/hiding.ts';
import { mapAllStrings } from '../../door/hidden-text/map-strings.ts';
import type { Reading } from '../../tools/memories/trust.ts';
import type { CompiledScript } from '../../tools/sandbox/protocol.ts';
import { ScriptTimer } from '../../tools/sandbox/script-timer.ts';
import { Scripts } from '../../tools/sandbox/scripts.ts';
import { changesNamedIn, refusalOfUnnamed } from './named-changes.ts';
import { eventOf, FIRING_LIMITS, kindOf, kindsOf, toolsOfRule } from './rule-scope.ts';

type MadeUp = NonNullable<ToolInput<typeof ruleAdd>['tryOn']>;
type Trial = NonNullable<ToolOutput<typeof ruleAdd>['trial']>;

interface Candidate extends CompiledScript {
  on: RuleTrigger[];
  code: string;
  author: Principal;
  state: unknown;
}

const NOBODY = '00000000-0000-4000-8000-000000000000';
const MAX_SHOWN = 32_768;

/** The plainest value of a shape. The first of a list of statuses is the one for success, or for being under way. */
function sampleOf(schema: z.core.JSONSchema.BaseSchema): unknown {
  const { type, properties = {}, required = [], anyOf } = schema;
  if (schema.enum) return schema.enum.find((value) => value === 'done') ?? schema.enum[0];
  if (anyOf?.[0]) return sampleOf(anyOf[0]);
  if (type === 'object')
    return Object.fromEntries(required.map((key) => [key, sampleOf(properties[key] as z.core.JSONSchema.BaseSchema)]));
  return schema.const ?? { array: [], string: '', boolean: false }[String(type)] ?? 0;
}

function madeUpHappening(
  { on, code }: Candidate,
  given: MadeUp,
  caller: Caller,
): { happening: Happening; trigger: number } {
  const trigger = given.kind ? on.findIndex((each) => kindOf(each) === given.kind) : given.trigger;
  const each = on[trigger];
  const kind = given.kind ?? (each && kindOf(each));
  if (!kind || !kindsOf(on, code).includes(kind))
    throw new Failure(
      'invalid_input',
      `tryOn: this rule has no such trigger. Its kinds are ${kindsOf(on, code).join(', ')}.`,
    );
  const region = each && ('enters' in each ? each.enters : 'leaves' in each ? each.leaves : undefined);
  const box = region && boxOfRegion(region, []);
  const place =
    given.position ?? (box ? { ...box.from, dimension: box.dimension } : { x: 0, y: 64, z: 0, dimension: undefined });
  const { text = '', value = 1 } = given;
  const args = text.split(/\s+/).filter(Boolean);
  const happening = {
    ...each,
    ...{ kind, at: new Date().toISOString(), proved: true },
    player: { name: given.player ?? caller.player ?? 'Player', uuid: NOBODY },
    position: { ...place, dimension: place.dimension ?? OVERWORLD },
    ...{ text, args, numbers: args.map((word) => (Number.isFinite(Number(word)) ? Number(word) : null)), button: text },
    ...{ value, previous: value - 1, title: text, message: text, cause: 'death.attack.generic' },
    ...{ from: 'minecraft:the_nether', behindMs: 2_000 },
  };
  return { happening, trigger };
}

/** Runs a rule on a made-up event. Its reads are real. Its changes are checked and listed, and never sent. */
@Injectable()
export class RuleTrial {
  constructor(
    private readonly bus: Bus,
    private readonly contexts: Contexts,
    private readonly door: Door,
    private readonly scripts: Scripts,
    private readonly texts: HiddenTexts,
  ) {}

  /** `read` marks what the code made, if the caller may not read its author's words. */
  async run(rule: Candidate, given: MadeUp, caller: Caller, read: Reading): Promise<Trial> {
    const own = await this.contexts.load(caller.contextId);
    // The reads are the caller's, so they reach no further than the caller could.
    const tools = toolsOfRule(rule.author).filter((tool) => tool.effect !== 'read' || own.tools.includes(tool));
    const context = { ...own, tools, plainText: false };
    const { happening, trigger } = madeUpHappening(rule, given, caller);
    const globals = await this.texts.hide(own.id, { event: eventOf(happening, trigger), state: rule.state });
    const calls: Trial['calls'] = [];
    const timer = new ScriptTimer(RULE_LIMITS.seconds * 1000);
    const named = changesNamedIn(rule.code);
    const call = async (tool: string, input: unknown): Promise<ToolOutcome> => {
      const refusal = refusalOfUnnamed(tool, named);
      if (refusal) return { error: refusal };
      return this.pretend(context, tool, input, calls, timer.signal).catch((error) =>
        this.texts.hide(own.id, { error: toFailure(error).toJSON() }),
      );
    };
    const run = { script: rule, context, globals, call, limits: FIRING_LIMITS, timer, signal: caller.signal };
    const { report, error, state = JSON.stringify(globals.state) } = await this.scripts.run(run);
    const shown = (json: string): unknown => {
      if (json.length > MAX_SHOWN) return outside(`${json.slice(0, 200)}...`);
      const value: unknown = JSON.parse(json);
      checkDepth(value);
      return mapAllStrings(value, read);
    };
    return {
      event: mapAllStrings(globals.event, read),
      calls: calls.map(({ tool, input }) => ({ tool, input: shown(JSON.stringify(input)) })),
      state: shown(state),
      logs: report.logs.map(read),
      error: error && read(error.message),
    };
  }

  private async pretend(
    context: Context,
    name: string,
    input: unknown,
    calls: Trial['calls'],
    signal: AbortSignal,
  ): Promise<ToolOutcome> {
    const tool = permittedTool(context, name);
    if (tool.effect === 'read') return this.door.call(context, name, input, signal);
    checkDepth(input);
    const { command } = parseInput(tool.input, input) as { command?: string };
    if (tool === runConsoleCommand && command) {
      if (tagNumbersIn(command).length > 0)
        throw new Failure('invalid_input', "A command cannot hold a tag, which stands for a player's text.");
      await this.bus.request(matchCommand, context.serverId, { command, names: [] });
    }
    if (JSON.stringify(calls).length < 4 * MAX_SHOWN) calls.push({ tool: name, input });
    return { result: sampleOf(jsonSchemasOf(tool).output) as ToolOutcome['result'] };
  }
}
