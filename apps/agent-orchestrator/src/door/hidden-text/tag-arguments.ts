import { Failure, getOnlinePlayers } from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import type { ToolDefinition } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import type { Context } from '../contexts/contexts.ts';
import { HiddenTexts } from './hidden-texts.ts';
import { expandTags, tagNumbersIn } from './hiding.ts';
import { mapStrings } from './map-strings.ts';

const tagInCommand = (): Failure =>
  new Failure(
    'invalid_input',
    "Nothing ran: a tag such as <text1> stands for a player's text, and a command or a block would get only those characters. " +
      'Write your own words, aim at an entity by its UUID, show the text with broadcast_message, or copy it within the game, as with "data modify ... set from".',
  );

/** The two places in a tool's input where a tag turns back into text: words for people, and an online player's name. */
@Injectable()
export class TagArguments {
  constructor(
    private readonly texts: HiddenTexts,
    private readonly bus: Bus,
  ) {}

  async resolve(context: Context, tool: ToolDefinition, input: unknown): Promise<unknown> {
    let tagged = '';
    let namesPlayer = false;
    mapStrings(tool.input, input, (text, kind) => {
      if (kind === 'command' && tagNumbersIn(text).length > 0) throw tagInCommand();
      if ((kind === 'chat' || kind === 'player') && tagNumbersIn(text).length > 0) {
        tagged += text;
        namesPlayer ||= kind === 'player';
      }
      return text;
    });
    const texts = await this.texts.lookUp(context.id, tagged);
    const online = namesPlayer ? (await this.bus.request(getOnlinePlayers, context.serverId, {})).players : [];

    return mapStrings(tool.input, input, (text, kind) => {
      if (kind === 'chat') return expandTags(text, texts);
      if (kind !== 'player' || tagNumbersIn(text).length === 0) return text;
      const player = online.find(({ name }) => name === texts[text]);
      if (player) return player.name;
      throw new Failure('player_not_online', 'That tag is not the name of an online player. list_players shows them.');
    });
  }
}
