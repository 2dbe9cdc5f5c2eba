import { type BotSettings, botsOf, type ServerSettings } from '@lodewright/config';
import { BRAIN_MODES, contextClosed, Failure, type InputOf, runCancelled, runProgress } from '@lodewright/contracts';
import { Handles, inBackground } from '@lodewright/service';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { BotClients } from '../../game/clients/bot-clients.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import type { BotSlot } from '../connection/bot-connection.ts';
import { type Bot, BotFactory } from './bot-factory.ts';

/** The server's bots. Whatever needs a body asks for it here, by name. */
@Injectable()
export class BotRegistry implements OnApplicationBootstrap, OnModuleDestroy {
  /** The one that the setting `bot` describes comes first. */
  all: readonly [Bot, ...Bot[]];
  /** By username in lower case. One that a reload removes is kept, for a later one that puts it back. */
  private readonly further = new Map<string, Bot>();

  constructor(
    private readonly factory: BotFactory,
    private readonly clients: BotClients,
    private readonly config: ServerConfig,
  ) {
    this.all = [this.create({ settingsIn: ({ bot }) => bot, keyPrefix: '', label: 'bot' })];
    clients.all.push(this.all[0].connection);
    config.onChange(
      ({ bots }) => bots,
      () => this.follow(),
    );
  }

  onApplicationBootstrap(): void {
    this.start(this.all[0]);
    this.follow();
  }

  async onModuleDestroy(): Promise<void> {
    for (const { trail } of [this.all[0], ...this.further.values()]) trail.stop();
    await Promise.all(this.all.map(({ connection }) => connection.stop()));
  }

  /** With no name, the one that the setting `bot` describes. */
  get(name?: string): Bot {
    if (name === undefined) return this.all[0];
    const bot = this.all.find(({ connection }) => connection.name.toLowerCase() === name.toLowerCase());
    if (bot) return bot;
    if (this.all.some(({ connection }) => !connection.isNamed && connection.link.status.state === 'connecting'))
      throw new Failure('unavailable', 'That may be a bot that is still signing in. Try again shortly.');
    const names = this.all.map(({ connection }) => connection.name).join(', ');
    throw new Failure('not_found', `This server has no bot of that name. It has ${names}.`);
  }

  /** As messages name it: the first bot goes by no name, so that what is queued for it outlasts a change of its name. */
  addressOf(bot: Bot): string | undefined {
    return bot === this.all[0] ? undefined : bot.connection.name;
  }

  @Handles(contextClosed)
  async close({ id }: InputOf<typeof contextClosed>): Promise<void> {
    await Promise.all(this.all.map(({ lock }) => lock.close(id, false)));
  }

  /** A run that waits for its job ends only after the job, so its context's end would come too late. */
  @Handles(runCancelled)
  async cancel({ id }: InputOf<typeof runCancelled>): Promise<void> {
    await Promise.all(this.all.map(({ lock }) => lock.close(id, true)));
  }

  @Handles(runProgress)
  noteRun({ id, mode, status }: InputOf<typeof runProgress>): void {
    if (status !== 'running' || BRAIN_MODES.some((brain) => brain === mode)) return;
    for (const { lock } of this.all) lock.noteRun(id);
  }

  /** Starts and stops the further bots as the settings list them. */
  private follow(): void {
    const before = this.all;
    const [, ...listed] = botsOf(this.config.settings);
    this.all = [before[0], ...listed.map((settings) => this.furtherBot(settings))];
    for (const bot of this.all.filter((each) => !before.includes(each))) this.start(bot);
    const removed = before.filter((each) => !this.all.includes(each));
    // Until it has left, it is no player.
    this.clients.all.splice(0, Infinity, ...[...this.all, ...removed].map(({ connection }) => connection));
    for (const bot of removed) inBackground('remove a bot', this.remove(bot));
  }

  private furtherBot(first: BotSettings): Bot {
    const key = first.username.toLowerCase();
    let last = first;
    const settingsIn = (server: ServerSettings): BotSettings =>
      (last =
        botsOf(server)
          .slice(1)
          .find(({ username }) => username.toLowerCase() === key) ?? last);
    // A key of the bucket takes few characters, and with an account the username may be an address.
    const keyPrefix = `bot.${Buffer.from(key).toString('hex')}.`;
    const bot = this.further.get(key) ?? this.create({ settingsIn, keyPrefix, label: `bot${this.further.size + 2}` });
    this.further.set(key, bot);
    return bot;
  }

  private create(slot: BotSlot): Bot {
    const bot = this.factory.create(slot);
    const { connection, jobs } = bot;
    const mates = (): Bot[] => this.all.filter((other) => other !== bot && other.connection.player);
    connection.answer({
      share: (note) =>
        mates().forEach((mate) => mate.connection.body.tell('hearMate', { from: connection.player?.uuid ?? '', note })),
    });
    connection.onPresence((isIn) => {
      // NATS may have been away at first.
      inBackground('take up a build', jobs.resume());
      for (const mate of mates()) {
        mate.rules.sync();
        if (isIn) inBackground('introduce two bots', Promise.all([introduce(bot, mate), introduce(mate, bot)]));
      }
    });
    return bot;
  }

  private start({ connection, jobs }: Bot): void {
    inBackground('take up a build', jobs.resume());
    connection.restart();
  }

  private async remove(bot: Bot): Promise<void> {
    const { connection, lock } = bot;
    await lock.stop();
    if (this.all.includes(bot)) return;
    await connection.stop();
    if (this.all.includes(bot)) return;
    connection.link.retire();
    this.clients.all.splice(0, Infinity, ...this.clients.all.filter((client) => client !== connection));
  }
}

/** One bot's scaffold and workstations are no sign of people to another. */
async function introduce({ connection: teller }: Bot, { connection: hearer }: Bot): Promise<void> {
  const placed = await teller.body.ask('placedBlocks', undefined);
  hearer.body.tell('hearMate', { from: teller.player?.uuid ?? '', note: { placed } });
}
