import { uuidFromInts } from '@lodewright/minecraft';
import { numbersIn, type Row, rowsIn } from '../../game/players/place-replies.ts';
import type { Rcon } from '../../server/rcon/rcon.ts';
import { parseCount } from '../ballot/scores.ts';

const MAX_REMEMBERED = 200;

export interface Question {
  /** Steps of `execute` that come before the selector. */
  lead?: string;
  selector: string;
  /** Run as each of those players. */
  command: string;
  rowsIn: (reply: string) => Row[];
}

/**
 * Asks one thing of many players in one command. The reply has only display names, which prove nothing, so the same
 * selector is asked for UUIDs whenever the names change. A name that fakes a row spoils the count.
 */
export class PlayerRows {
  private readonly known = new Map<string, { names: string; uuids: string[] }>();

  constructor(private readonly rcon: Rcon) {}

  /** After somebody has come or gone, equal names may be other players'. */
  forget(): void {
    this.known.clear();
  }

  /** By UUID. Undefined if the replies do not fit together, as when somebody joins between them. */
  async ask({ lead = '', selector, command, rowsIn: read }: Question): Promise<Map<string, Row> | undefined> {
    const run = (each: string): Promise<string> => this.rcon.read(`execute ${lead}as ${selector} run ${each}`);
    const rows = read(await run(command));
    if (rows.length === 0) return new Map();
    const [key, names] = [lead + selector, JSON.stringify(rows.map(({ displayName }) => displayName))];
    if (this.known.get(key)?.names !== names) {
      const uuids = rowsIn(await run('data get entity @s UUID'), 'UUID').flatMap(
        (row) => uuidFromInts(numbersIn(row)) ?? [],
      );
      const count = parseCount(await this.rcon.read(`execute ${lead}if entity ${selector}`));
      if (uuids.length !== rows.length || count !== rows.length) return undefined;
      if (this.known.size >= MAX_REMEMBERED) this.forget();
      this.known.set(key, { names, uuids });
    }
    const uuids = this.known.get(key)?.uuids ?? [];
    return new Map(rows.map((row, index) => [uuids[index] ?? '', row]));
  }
}

/** The joined replies to `scoreboard players get`. Each ends with the objective's display name in brackets. */
export function scoreRowsIn(reply: string): Row[] {
  const parts = reply.split(/ has (-?\d{1,10}) \[/);
  return Array.from({ length: parts.length >> 1 }, (_, row) => ({
    displayName: parts[2 * row] ?? '',
    data: parts[2 * row + 1] ?? '',
  }));
}
