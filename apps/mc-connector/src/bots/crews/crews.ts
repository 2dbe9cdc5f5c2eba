import type { JobOrder } from '@lodewright/body';
import { Failure, type FailureData } from '@lodewright/contracts';
import { RecipeBook } from '@lodewright/crafting';
import { inBackground, toFailure } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { knownItem } from '../../game/recipes/answers.ts';
import { Recipes } from '../../game/recipes/recipes.ts';
import { Areas } from '../../game/world/areas.ts';
import type { Starter } from '../jobs/job-record.ts';
import { Containers } from '../map/containers.ts';
import type { Bot } from '../registry/bot-factory.ts';
import { buildTogether } from './crew-building.ts';
import { obtainTogether, type Stock } from './crew-obtaining.ts';
import { Crew } from './crew.ts';
import { Member } from './member.ts';

const WATCH_MS = 100;

/** Starts a job on one bot, or on several that share it. They need no word between them: one plan covers all. */
@Injectable()
export class Crews {
  constructor(
    private readonly areas: Areas,
    private readonly containers: Containers,
    private readonly recipes: Recipes,
  ) {}

  /** Resolves with the id of the first bot's job, which stands for the whole. */
  async start(
    [first, ...others]: Bot[],
    order: JobOrder,
    starter: Starter,
    onNote?: (text: string) => void,
  ): Promise<string> {
    if (!first) throw new Failure('invalid_input', 'Name at least one bot.');
    if (others.length === 0 || (order.kind !== 'obtain' && order.kind !== 'place_structure'))
      return first.jobs.start(order, starter, onNote);

    const book = new RecipeBook(await this.recipes.book());
    const item = order.kind === 'obtain' ? knownItem(book, order.input.item) : '';
    // It throws while the bot is away.
    await first.rules.synced();
    const crew = await this.enlist(first, others, order.kind, starter);
    crew.first.work.onNote = onNote;
    const stock: Stock = async ({ place }) =>
      (await this.containers.stockedFor(starter.principal, place).catch(() => [])).map(
        ({ x, y, z, contents = {} }) => ({
          name: `${x} ${y} ${z}`,
          items: contents,
        }),
      );
    const work =
      order.kind === 'obtain'
        ? obtainTogether(crew, book, stock, item, order.input)
        : buildTogether(crew, book, stock, order.input);
    inBackground("finish a crew's job", this.oversee(crew, work));
    return crew.first.work.id;
  }

  /** A bot that is busy or away is left out, unless it is the first. */
  private async enlist(first: Bot, others: Bot[], kind: string, starter: Starter): Promise<Crew> {
    const requester = await this.areas.spenderOf(starter.principal);
    const crew = new Crew([await Member.enlist(first, kind, starter, requester)]);
    for (const bot of others) {
      try {
        await bot.rules.synced();
        await bot.lock.interruptDefaultGoal();
        // As on the first bot, a player's task replaces their own last command.
        if (starter.principal.role === 'companion') await bot.lock.replace(starter.principal.id);
        crew.members.push(await Member.enlist(bot, kind, starter, requester));
      } catch (error) {
        crew.first.notes.add(`${bot.connection.name} was left out. ${toFailure(error).message}`);
      }
    }
    return crew;
  }

  /** A bot that is stopped is freed at once, whatever the others are in the middle of. */
  private async oversee(crew: Crew, work: Promise<string>): Promise<void> {
    const { first, members } = crew;
    const endAll = (ending: { summary?: string; error?: FailureData }): Promise<unknown> => {
      const helped = ending.error ? ending : { summary: `It helped ${first.name}.` };
      // The others are free by the time that anybody hears of the end.
      return Promise.all(members.slice(1).map((member) => member.end(helped))).then(() => first.end(ending, members));
    };
    const watch = setInterval(() => {
      // The first bot's job shows the whole crew's progress.
      const sum = (part: 'done' | 'total'): number =>
        members.reduce((all, { progress }) => all + (progress[part] ?? 0), 0);
      for (const { bot, work, progress } of members)
        bot.jobs.report(
          work.id,
          work === first.work ? { ...progress, done: sum('done'), total: sum('total') || null } : progress,
        );
      const error = first.work.stoppedFor;
      if (error) for (const member of members) void member.end({ error }, member === first ? members : undefined);
      else for (const member of members) if (member.work.stoppedFor) void member.end({ error: member.work.stoppedFor });
    }, WATCH_MS);
    const ending = await work.then(
      (summary) => ({ summary }),
      (error: unknown) => ({ error: toFailure(error).toJSON() }),
    );
    await endAll(ending).finally(() => clearInterval(watch));
  }
}
