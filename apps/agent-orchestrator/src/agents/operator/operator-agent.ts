import { Failure, getServerStatus } from '@lodewright/contracts';
import { Bus, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { type Context, Contexts } from '../../door/contexts/contexts.ts';
import { HiddenTexts } from '../../door/hidden-text/hidden-texts.ts';
import { markUnless } from '../../door/hidden-text/hiding.ts';
import type { Agent } from '../../runs/run-kinds.ts';
import { type Opening, ToolLoop } from '../loop/tool-loop.ts';
import { Toolbox } from '../loop/toolbox.ts';
import { EVERYDAY_TOOLS, SYSTEM_PROMPT } from './prompt.ts';

/** An `api` run. */
@Injectable()
export class OperatorAgent implements Agent {
  constructor(
    private readonly bus: Bus,
    private readonly contexts: Contexts,
    private readonly loop: ToolLoop,
    private readonly settings: SettingsStore,
    private readonly texts: HiddenTexts,
  ) {}

  readonly run: Agent['run'] = async (run, reporter, signal) => {
    const context = await this.contexts.openFor(run);
    return this.loop.run(context, await this.opening(context, run.prompt), reporter, signal);
  };

  /** Fails, before a token is spent, when the game cannot be reached. */
  async opening({ id, serverId, player, tools }: Context, request: string): Promise<Opening> {
    const { version, rcon, bot } = await this.bus.request(getServerStatus, serverId, {});
    if (rcon.state !== 'connected')
      throw new Failure('unavailable', rcon.message ?? 'The game server is not connected yet.');
    const game = /^\d+(\.\d+)+/.exec(version ?? '')?.[0] ?? 'unknown';
    const target =
      player === null
        ? 'This request comes from outside the game, for no player in particular.'
        : `Player: ${await this.texts.hide(id, markUnless('account', player))}`;
    const toolbox = new Toolbox(tools, {
      everyday: EVERYDAY_TOOLS,
      // One that is only reconnecting may be back by the time that it is needed.
      hasBot: bot.state !== 'off',
      hasDirectories: this.settings.current.directories.length > 0,
    });
    return { system: SYSTEM_PROMPT, toolbox, prompt: `Game version: ${game}\n${target}\n\nRequest:\n${request}` };
  }
}
