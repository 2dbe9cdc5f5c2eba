import { discardKeptItem, Failure, giveKeptItem, type InputOf, keepItem, type OutputOf } from '@lodewright/contracts';
import {
  checkData,
  checkThing,
  dataInPieces,
  explainRefusal,
  isAtLeast,
  parseSnbt,
  playerSelector,
  printSnbt,
  type Tag,
} from '@lodewright/minecraft';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Item, itemOf } from '../../game/entities/entity-fields.ts';
import { Players } from '../../game/players/players.ts';
import { Registries } from '../../game/registries/registries.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { unexpectedReply } from '../../server/rcon/unexpected-reply.ts';
import { GameVersion } from '../../server/version/game-version.ts';
import { ConsoleFeedback } from '../feedback/console-feedback.ts';
import { CommandGate } from '../gate/command-gate.ts';
import { storedItem } from './give-syntax.ts';
import { SpareCopies } from './spare-copies.ts';

const STORAGE = 'storage lodewright:items';
const CONTENTS = 'Storage lodewright:items has the following contents: ';
const PICKUP_WAIT_MS = 1_500;

function intsOf(uuid: string): string {
  const bytes = Buffer.from(uuid.replaceAll('-', ''), 'hex');
  return `[I;${[0, 4, 8, 12].map((offset) => bytes.readInt32BE(offset)).join(',')}]`;
}

const isCut = (tag: Tag): boolean =>
  !('value' in tag) &&
  (tag.cut === true || (tag.type === 'compound' ? [...tag.entries.values()] : tag.items).some(isCut));

/** Copies of items in the world's command storage. The game itself copies them in and out, so nothing is lost or cut. */
@Injectable()
export class KeptItems {
  constructor(
    private readonly rcon: Rcon,
    private readonly players: Players,
    private readonly gate: CommandGate,
    private readonly feedback: ConsoleFeedback,
    private readonly registries: Registries,
    private readonly version: GameVersion,
    private readonly spares: SpareCopies,
  ) {}

  @Handles(keepItem)
  async keep({ from }: InputOf<typeof keepItem>): Promise<OutputOf<typeof keepItem>> {
    const key = `i${randomUUID().replaceAll('-', '')}`;
    const source =
      'player' in from
        ? `from entity ${playerSelector((await this.players.named(from.player)).name)} SelectedItem`
        : `value ${await this.fromGiveSyntax(from.give)}`;
    await this.rcon.write(`data modify ${STORAGE} ${key} set ${source}`);
    const kept = await this.read(key);
    if (kept) {
      // One that cannot be written back must not count as saved twice, since the world's copy is then the only one.
      if (!isCut(kept.tag) && this.draftOf(key, kept.tag)) await this.spares.put(key, printSnbt(kept.tag));
      return { key, ...(await this.vouched(kept.item)) };
    }
    await this.rcon.write(`data remove ${STORAGE} ${key}`);
    throw new Failure('no_item', 'There is no item to save. A player must hold it in their main hand.');
  }

  @Handles(giveKeptItem)
  async give({ key, player }: InputOf<typeof giveKeptItem>): Promise<OutputOf<typeof giveKeptItem>> {
    const account = await this.players.named(player);
    const kept = (await this.read(key)) ?? (await this.fromSpare(key));
    if (!kept) throw new Failure('no_item', "The item's copy is not in this server's world. Save it again here.");
    if (isCut(kept.tag))
      throw new Failure('refused', 'The item holds more than the game will print, so it cannot be checked.');
    const refusal = checkThing(kept.item.id) ?? checkData(kept.tag);
    if (refusal) throw new Failure('refused', explainRefusal(refusal));
    // It is a way to give, so the lists that govern `give` govern it.
    await this.gate.admit(`give ${playerSelector(account.name)} ${kept.item.id}`);

    // No command gives from storage, but a dropped item can be filled from there. Until then nobody can pick it up.
    const drop = randomUUID();
    const blank = `{UUID:${intsOf(drop)},PickupDelay:32767s,Item:{id:"minecraft:structure_void",Count:1b,count:1}}`;
    await this.rcon.write(`execute at ${playerSelector(account.name)} run summon item ~ ~ ~ ${blank}`);
    const filled = await this.rcon.write(`data modify entity ${drop} Item set from ${STORAGE} ${key}`);
    if (!filled.startsWith('Modified entity data') || !(await this.exists(drop))) {
      await this.rcon.write(`kill ${drop}`);
      throw new Failure(
        'not_given',
        'The game did not make the item. The player may have left, or the copy is not valid in this version.',
      );
    }
    await this.rcon.write(`data merge entity ${drop} {PickupDelay:0s,Owner:${intsOf(account.uuid)},Motion:[0d,0d,0d]}`);
    const deadline = Date.now() + PICKUP_WAIT_MS;
    while ((await this.exists(drop)) && Date.now() < deadline) await sleep(50);
    return { item: await this.vouched(kept.item), pickedUp: !(await this.exists(drop)) };
  }

  @Handles(discardKeptItem)
  async discard({ key }: InputOf<typeof discardKeptItem>): Promise<OutputOf<typeof discardKeptItem>> {
    // With no spare copy in the backups, a restored memory would find its item nowhere else.
    if ((await this.spares.get(key)) === undefined) return {};
    await this.rcon.write(`data remove ${STORAGE} ${key}`);
    await this.spares.delete(key);
    return {};
  }

  /** After a restore, of Lodewright's data or of the world. */
  private async fromSpare(key: string): Promise<{ tag: Tag; item: Item } | undefined> {
    const snbt = await this.spares.get(key);
    const commands = snbt === undefined ? undefined : this.draftOf(key, parseSnbt(snbt));
    if (!commands) return undefined;
    // Built under another key, so that half an item is never taken for the whole.
    for (const command of commands) await this.rcon.write(command);
    await this.rcon.write(`data modify ${STORAGE} ${key} set from ${STORAGE} ${key}_draft`);
    await this.rcon.write(`data remove ${STORAGE} ${key}_draft`);
    return this.read(key);
  }

  private draftOf(key: string, tag: Tag): string[] | undefined {
    return dataInPieces(STORAGE, `${key}_draft`, tag, this.rcon.maxOwnCommandBytes);
  }

  /** The server judges the item, by a `give` to a selector that matches nobody: an invalid one fails before that is noticed. */
  private async fromGiveSyntax(text: string): Promise<string> {
    const sent = await this.gate.admit(`give @a[tag=x,tag=!x] ${text}`);
    const reply = await this.rcon.run(sent.text);
    if (!reply.startsWith('No player was found')) {
      throw new Failure(
        'invalid_input',
        `The game does not accept that item: ${(await this.feedback.read(reply, sent)).feedback}`,
      );
    }
    const version = await this.version.get();
    return printSnbt(storedItem(text, version === undefined || isAtLeast(version, '1.20.5')));
  }

  private async read(key: string): Promise<{ tag: Tag; item: Item } | undefined> {
    const reply = await this.rcon.read(`data get ${STORAGE} ${key}`);
    if (reply.startsWith('Found no elements matching')) return undefined;
    if (!reply.startsWith(CONTENTS)) throw unexpectedReply('data get storage');
    const tag = parseSnbt(reply.slice(CONTENTS.length));
    const item = itemOf(tag, await this.version.get());
    return item && { tag, item };
  }

  private async exists(uuid: string): Promise<boolean> {
    return (await this.rcon.read(`execute if entity ${uuid}`)).startsWith('Test passed');
  }

  private async vouched(item: Item): Promise<Item> {
    return { ...item, id: await this.registries.vouchFor('item', item.id) };
  }
}
