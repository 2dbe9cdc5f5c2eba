import {
  commandBytes,
  componentToPlainText,
  isEntityArgument,
  type Link,
  reachOf,
  readSnbt,
  senderOf,
  SnbtError,
  splitArguments,
  storedComponent,
} from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { GameVersion } from '../../server/version/game-version.ts';
import { CommandGate } from '../gate/command-gate.ts';

const DATA = ' has the following entity data: ';

/** Finds what the mobs that a command aims at are called, so that no name is taken for the game's wording. */
@Injectable()
export class CustomNames {
  constructor(
    private readonly rcon: Rcon,
    private readonly gate: CommandGate,
    private readonly version: GameVersion,
  ) {}

  /** Ask before the command runs, since it may remove them. One that aims only at players costs nothing. */
  async aimedAt(links: readonly Link[]): Promise<string[]> {
    const last = links.at(-1);
    if (!last?.vanilla || last.vanilla === 'execute') return [];
    const sender = senderOf(links, Infinity);
    const named = splitArguments(last.arguments).filter(isEntityArgument);
    // Without a target, `kill`, `tp` and the like act on the sender.
    const targets = [...new Set([...named, '@s'])].filter((word) => !reachOf(word, sender, Infinity).onlyPlayers);
    if (targets.length === 0) return [];
    const lead = links.flatMap(({ steps }) => steps).filter((step) => !/^(?:store|summon) /.test(step));
    const read = `run ${await this.gate.innerNamespace()}data get entity @s CustomName`;
    const questions = targets.map((target) => {
      const question = ['execute', ...lead, 'as', target, read].join(' ');
      const isExact = !/random|@r/.test(question) && commandBytes(question) <= this.rcon.maxOwnCommandBytes;
      return isExact ? question : `execute as @e ${read}`;
    });
    const version = await this.version.get();
    const names = new Set<string>();
    for (const question of new Set(questions))
      for (const name of namesIn(await this.rcon.read(question), version)) names.add(name);
    return [...names];
  }
}

/** A name can hold these words too. That adds a name which nothing has, and takes none away. */
function* namesIn(reply: string, version: string | undefined): Generator<string> {
  for (let at = reply.indexOf(DATA); at >= 0; at = reply.indexOf(DATA, at + 1)) {
    try {
      const name = componentToPlainText(storedComponent(readSnbt(reply, at + DATA.length).tag, version));
      if (name !== '') yield name;
    } catch (error) {
      if (!(error instanceof SnbtError)) throw error;
    }
  }
}
