import { Failure } from '@lodewright/contracts';
import { Tool } from '@lodewright/service';
import { broadcastMessage, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Players } from '../players/players.ts';
import { Chat, styled } from './chat.ts';

@Injectable()
export class ChatTools {
  constructor(
    private readonly chat: Chat,
    private readonly players: Players,
  ) {}

  @Tool(broadcastMessage)
  async broadcast({
    message,
    player,
  }: ToolInput<typeof broadcastMessage>): Promise<ToolOutput<typeof broadcastMessage>> {
    const spans = styled(message);
    if (spans.every(({ text }) => text.trim() === '')) {
      throw new Failure('invalid_input', 'The message has no text to show, only tags or spaces. Add some.');
    }
    const target = player === undefined ? undefined : await this.players.named(player);
    const recipients = target ? 1 : (await this.players.list()).players.length;
    await this.chat.show(spans, target?.name);
    return { recipients };
  }
}
