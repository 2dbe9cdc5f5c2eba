import { Phrasebook, readFeedback, type SentCommand, Vocabulary } from '@lodewright/minecraft';
import { log } from '@lodewright/service';
import type { runConsoleCommand, ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { GameData } from '../../game/data/game-data.ts';
import { Registries } from '../../game/registries/registries.ts';
import { markedFeedback } from './marked-feedback.ts';

export type Feedback = Pick<ToolOutput<typeof runConsoleCommand>, 'status' | 'exists' | 'feedback'>;

interface Wording {
  book: Phrasebook;
  vocabulary: Vocabulary;
}

/** Reads replies with this server's own wording and ids, which are loaded at the first reply. */
@Injectable()
export class ConsoleFeedback {
  private last?: Wording & { language: unknown; ids: unknown };

  constructor(
    private readonly data: GameData,
    private readonly registries: Registries,
  ) {}

  async read(reply: string, sent: SentCommand, names: string[] = []): Promise<Feedback> {
    // The command has run, so its caller gets an answer even without the game's data: all of it hidden.
    const { book, vocabulary } = await this.wording().catch((error: unknown): Wording => {
      log.warn(`The game's wording could not be loaded, so a reply is hidden whole: ${String(error)}`);
      return { book: new Phrasebook(new Map()), vocabulary: new Vocabulary(new Map(), () => false) };
    });
    const { status, exists, messages } = readFeedback(reply, sent, book, vocabulary, names);
    return { status, exists, feedback: markedFeedback(messages) };
  }

  private async wording(): Promise<Wording> {
    const [language, { ids }] = await Promise.all([this.data.language(), this.registries.all()]);
    if (this.last?.language !== language || this.last.ids !== ids) {
      const lists = [...ids.byRegistry.values()];
      const vocabulary = new Vocabulary(language, (id) => lists.some((list) => list.has(id)));
      this.last = { language, ids, book: new Phrasebook(language), vocabulary };
    }
    return this.last;
  }
}
