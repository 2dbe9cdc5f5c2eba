import { BRAIN_MODES, contextClosed, Failure, type InputOf, runCancelled, runProgress } from '@lodewright/contracts';
import { Handles, inBackground } from '@lodewright/service';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { BotClients } from '../../game/clients/bot-clients.ts';
import { type Bot, BotFactory } from './bot-factory.ts';

/** The server's bots. Whatever needs a body asks for it here, by name. */
@Injectable()
export class BotRegistry implements OnApplicationBootstrap, OnModuleDestroy {
  readonly all: readonly [Bot, ...Bot[]];

  constructor(factory: BotFactory, clients: BotClients) {
    this.all = [factory.create({ settingsIn: ({ bot }) => bot, keyPrefix: '' })];
    clients.all.push(...this.all.map(({ connection }) => connection));
  }

  onApplicationBootstrap(): void {
    for (const { connection, jobs } of this.all) {
      const resume = (): void => inBackground('take up a build', jobs.resume());
      // NATS may be away at first.
      connection.onPresence(resume);
      resume();
      connection.start();
    }
  }

  async onModuleDestroy(): Promise<void> {
    for (const { trail } of this.all) trail.stop();
    await Promise.all(this.all.map(({ connection }) => connection.stop()));
  }

  /** With no name, the one that the setting `bot` describes. */
  get(name?: string): Bot {
    if (name === undefined) return this.all[0];
    const bot = this.all.find(({ connection }) => connection.name.toLowerCase() === name.toLowerCase());
    if (bot) return bot;
    const names = this.all.map(({ connection }) => connection.name).join(', ');
    throw new Failure('not_found', `This server has no bot of that name. It has ${names}.`);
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
  follow({ id, mode, status }: InputOf<typeof runProgress>): void {
    if (status !== 'running' || BRAIN_MODES.some((brain) => brain === mode)) return;
    for (const { lock } of this.all) lock.noteRun(id);
  }
}
