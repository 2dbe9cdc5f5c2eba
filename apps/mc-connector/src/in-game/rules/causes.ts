import { Injectable } from '@nestjs/common';
import type { Chain } from './watched-rules.ts';

interface Cause {
  rule: string;
  command: string;
  chain: Chain;
}

/** Which rules' commands may be behind what is seen now, by topic: a score's name, a kind of event, or a move. */
@Injectable()
export class Causes {
  private open: (Cause & { topic: string; until: number })[] = [];

  add(cause: Cause, topics: string[], forMs: number): void {
    this.end(cause.rule, topics);
    this.open.push(...topics.map((topic) => ({ ...cause, topic, until: Date.now() + forMs })));
  }

  end(rule: string, topics: string[]): void {
    const now = Date.now();
    this.open = this.open.filter(
      (cause) => cause.until > now && !(cause.rule === rule && topics.includes(cause.topic)),
    );
  }

  /** Of several, the longest. A command that names only other players has caused nothing for this one. */
  of(topic: string, player?: { name: string; uuid?: string }): Chain {
    const reaches = ({ command }: Cause): boolean =>
      !player || [player.name, player.uuid ?? '@', '@', '*'].some((word) => command.includes(word));
    const causes = this.open.filter((cause) => cause.topic === topic && cause.until > Date.now() && reaches(cause));
    return causes.sort((a, b) => b.chain.length - a.chain.length)[0]?.chain ?? [];
  }
}
