import { Failure, getServerStatus } from '@lodewright/contracts';
import { Bus, SettingsStore } from '@lodewright/service';
import { getPlayer, getServerInfo, recall, type ToolDefinition } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Context, Contexts } from '../../door/contexts/contexts.ts';
import { Door } from '../../door/door.ts';
import { HiddenTexts } from '../../door/hidden-text/hidden-texts.ts';
import { markUnless } from '../../door/hidden-text/hiding.ts';
import type { Run } from '../../generated/client.ts';
import { canConverse } from '../../runs/conversations/conversations.ts';
import { History } from '../../runs/conversations/history.ts';
import type { Agent } from '../../runs/run-kinds.ts';
import type { RunReporter } from '../../runs/run-reporter.ts';
import { type Opening, ToolLoop } from '../loop/tool-loop.ts';
import { Toolbox } from '../loop/toolbox.ts';
import { EVERYDAY_TOOLS, SYSTEM_PROMPT } from './prompt.ts';
import { type Situation, situationLines } from './situation.ts';

/** What takes longer is left out of the first message. The model can still ask for it. */
const SITUATION_MS = 5_000;
const NEARBY = { radius: 96, limit: 4 };

const TAINTED = "This conversation has read players' text, so commands and builds are refused.";
const SHOWN_WORLD = 'This conversation has seen a picture of the world, so all but building waits for a yes.';

/** An `api` run. */
@Injectable()
export class OperatorAgent implements Agent {
  constructor(
    private readonly bus: Bus,
    private readonly contexts: Contexts,
    private readonly door: Door,
    private readonly history: History,
    private readonly loop: ToolLoop,
    private readonly settings: SettingsStore,
    private readonly texts: HiddenTexts,
  ) {}

  readonly run: Agent['run'] = async (run, reporter, signal) => {
    const context = await this.contexts.openFor(run);
    return this.loop.run(context, await this.opening(context, run, reporter), reporter, signal);
  };

  /** Fails, before a token is spent, when the game cannot be reached. */
  async opening(context: Context, run: Run, reporter: RunReporter): Promise<Opening> {
    const { id, serverId, player, tools } = context;
    const { version, botAlone, rcon, bots } = await this.bus.request(getServerStatus, serverId, {});
    if (rcon.state !== 'connected')
      throw new Failure(
        botAlone ? 'needs_rcon' : 'unavailable',
        rcon.message ?? 'The game server is not connected yet.',
      );
    const [history, situation, limit] = await Promise.all([
      this.history.before(run),
      this.situationOf(context),
      this.limitOf(run),
    ]);
    if (limit) reporter.say(`<gray>${limit} To start afresh, type !agent fresh and your prompt.`);
    // One that is only reconnecting may be back by the time that it is needed.
    const botNames = bots
      .slice(0, context.principal.role === 'vote-winner' ? 1 : undefined)
      .filter(({ state }) => state !== 'off')
      .map(({ name }) => name);
    const lines = [
      `Game version: ${/^\d+(\.\d+)+/.exec(version ?? '')?.[0] ?? 'unknown'}`,
      player === null
        ? 'This request comes from outside the game, for no player in particular.'
        : `Player: ${markUnless('account', player)}`,
      ...situationLines(situation),
      ...(botNames.length > 1 ? [`Bots: ${botNames.map((name) => markUnless('account', name)).join(', ')}`] : []),
      ...(canConverse(run) ? [] : ['Nobody can answer a question in this run.']),
      ...(limit ? [limit] : []),
    ];
    // Without the one tool that admins alone have, their runs and operators' share a prompt cache.
    const shared = tools.filter(({ approval }) => approval !== 'erasure');
    const toolbox = new Toolbox(shared, {
      everyday: EVERYDAY_TOOLS,
      hasBot: botNames.length > 0,
      hasCrew: botNames.length > 1,
      hasDirectories: this.settings.current.directories.length > 0,
    });
    const known = await this.texts.hide(id, [lines.join('\n'), ...(history ? [history] : [])].join('\n\n'));
    return { system: SYSTEM_PROMPT, toolbox, prompt: `${known}\n\nRequest:\n${run.prompt}` };
  }

  private async limitOf({ id, conversationId }: Run): Promise<string | undefined> {
    if (!conversationId) return undefined;
    const { tainted, worldShown } = await this.contexts.taintOf(id);
    return tainted ? TAINTED : worldShown ? SHOWN_WORLD : undefined;
  }

  /** Through the door, so that it holds only what the run may read. */
  private async situationOf(context: Context): Promise<Situation> {
    if (context.player === null) return {};
    const late = sleep(SITUATION_MS, undefined, { ref: false });
    const ask = async (tool: ToolDefinition, input: object): Promise<unknown> => {
      if (!context.tools.includes(tool)) return undefined;
      const call = this.door.call(context, tool.name, input, undefined, { isExcerpted: true });
      return (await Promise.race([call, late]))?.result;
    };
    const [player, server, nearby] = await Promise.all([
      ask(getPlayer, { player: context.player }),
      ask(getServerInfo, {}),
      ask(recall, NEARBY),
    ]);
    return { player, server, nearby } as Situation;
  }
}
