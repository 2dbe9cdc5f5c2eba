import { Failure, getOnlinePlayers, withoutMarks } from '@lodewright/contracts';
import { Bus, Tool } from '@lodewright/service';
import { type Caller, getPromptPlayer, revealText, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { HiddenTexts } from '../../door/hidden-text/hidden-texts.ts';

/** The tools that answer from the caller's own context. */
@Injectable()
export class ContextTools {
  constructor(
    private readonly texts: HiddenTexts,
    private readonly bus: Bus,
  ) {}

  @Tool(getPromptPlayer)
  async promptPlayer(_input: object, { player, serverId }: Caller): Promise<ToolOutput<typeof getPromptPlayer>> {
    if (player === null) return { player: null };
    const { players } = await this.bus.request(getOnlinePlayers, serverId, {});
    const online = players.find(({ name }) => name.toLowerCase() === player.toLowerCase());
    return { player: online ? { ...online, online: true } : { name: player, uuid: null, online: false } };
  }

  @Tool(revealText)
  async reveal(input: ToolInput<typeof revealText>, { contextId }: Caller): Promise<ToolOutput<typeof revealText>> {
    const tag = `<${input.tag.replace(/[<>]/g, '')}>`;
    const text = (await this.texts.lookUp(contextId, tag))[tag];
    if (text !== undefined) return { text: withoutMarks(text) };
    throw new Failure(
      'unknown_tag',
      `${tag} was not given out in this run or session. Over REST each call stands alone: add ?reveal=true to it.`,
    );
  }
}
