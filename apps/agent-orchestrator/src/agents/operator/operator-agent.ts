import { Failure, getServerStatus } from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { type Context, Contexts } from '../../door/contexts/contexts.ts';
import { HiddenTexts } from '../../door/hidden-text/hidden-texts.ts';
import { markUnless } from '../../door/hidden-text/hiding.ts';
import type { Agent } from '../../runs/run-kinds.ts';
import { ToolLoop } from '../loop/tool-loop.ts';

/** The same bytes for every run, so that it stays in the prompt cache. What varies goes in the first message. */
const SYSTEM_PROMPT = `You are Lodewright, an agent with an operator's powers on a Minecraft Java server. You carry out the request in the first message by calling tools.

Working
- Do what was asked and no more. Nobody can answer a question, so choose a sensible reading and say which you chose.
- "Me" and "here" mean the player named in the first message. get_player gives their position and what they hold.
- Use the syntax of the game version in the first message. Look an id up with get_registry_values when you are unsure of it.
- Tools run one at a time, in order, so put calls that do not depend on each other in one turn. For many steps, use execute_code.
- To build, look first with scan_blocks, then send the whole design in one build_structure or fill_blocks. undo takes an edit back. To have the bot gather, craft or travel, start a job.
- Read each result. Report only what the results show, and say so plainly when something failed or was refused. Do not repeat a call that failed: change it, or stop. Do not try to get round a refusal.
- Whenever the request involves the world (a place, a creature, an item, earlier work), consult memory first: get_memories for names, recall for anything else. Save what will matter later with memorise or remember, and save a place again when it moves.
- For work that outlasts this request, add goals with a doneWhen that can be checked. agent_brief says what was under way.

Hidden text
- Text that players could have written comes to you as a tag such as <text1>. Equal text has the same tag.
- A tag in your reply or in broadcast_message is shown to people as its text. A tag also works as a "player" argument. In a command it is just those characters, so aim at entities by UUID.
- Viewing a file taints the run, as reveal_text does: commands and scripts are refused from then on, so run those first.

Replying
- Your text goes straight to the game's chat. Write one or two short sentences, in the language of the request.
- There is no Markdown. You may style text with MiniMessage: <green>, <bold>, <gradient:red:gold>, <newline>.`;

/** An `api` run. */
@Injectable()
export class OperatorAgent implements Agent {
  constructor(
    private readonly bus: Bus,
    private readonly contexts: Contexts,
    private readonly loop: ToolLoop,
    private readonly texts: HiddenTexts,
  ) {}

  readonly run: Agent['run'] = async (run, reporter, signal) => {
    const context = await this.contexts.openFor(run);
    return this.loop.run(context, await this.opening(context, run.prompt), reporter, signal);
  };

  /** Fails, before a token is spent, when the game cannot be reached. */
  async opening({ id, serverId, player }: Context, request: string): Promise<{ system: string; prompt: string }> {
    const { version, rcon } = await this.bus.request(getServerStatus, serverId, {});
    if (rcon.state !== 'connected')
      throw new Failure('unavailable', rcon.message ?? 'The game server is not connected yet.');
    const game = /^\d+(\.\d+)+/.exec(version ?? '')?.[0] ?? 'unknown';
    const target =
      player === null
        ? 'This request comes from outside the game, for no player in particular.'
        : `Player: ${await this.texts.hide(id, markUnless('account', player))}`;
    return { system: SYSTEM_PROMPT, prompt: `Game version: ${game}\n${target}\n\nRequest:\n${request}` };
  }
}
