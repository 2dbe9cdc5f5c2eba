import { type InputOf, tellOperators } from '@lodewright/contracts';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Operators } from '../players/operators.ts';
import { Players } from '../players/players.ts';
import { Chat, styled } from './chat.ts';

/** No selector finds operators, so each is told by name. */
@Injectable()
export class OperatorNotices {
  constructor(
    private readonly chat: Chat,
    private readonly operators: Operators,
    private readonly players: Players,
  ) {}

  @Handles(tellOperators)
  async tell({ message }: InputOf<typeof tellOperators>): Promise<Record<string, never>> {
    const operators = await this.operators.among((await this.players.list()).players);
    for (const { name } of operators) await this.chat.show(styled(message), name);
    return {};
  }
}
