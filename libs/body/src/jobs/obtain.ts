import { Failure } from '@lodewright/contracts';
import { type Action, planWay, type RecipeBook, sourcesToLookFor } from '@lodewright/crafting';
import type * as tools from '@lodewright/tools';
import { fullId, nameOf } from '../client/ids.ts';
import { Crafter } from '../crafting/crafter.ts';
import { belongings } from '../hands/inventory.ts';
import { defineJob } from '../job/define-job.ts';
import type { JobContext } from '../job/job-context.ts';
import { oreNote } from '../senses/finding.ts';
import { Gatherer } from '../sources/gatherer.ts';
import type { Wanted } from '../sources/source.ts';
import type { Task } from '../timing/task.ts';
import { failureOf, MAX_ROUNDS, reserve, stepText, tooManyRounds } from './craft.ts';
import { giveToPlayer } from './give.ts';

/** Beyond the plan, for the handles of pickaxes that wear out far below the trees. */
const SPARE_LOGS = 2;

/** Gets items by whatever it takes. It carries out only the first action of a plan, and then plans again. */
export class Obtainer {
  private readonly crafter: Crafter;
  private readonly gatherer: Gatherer;
  private done = 0;

  constructor(private readonly job: JobContext) {
    this.crafter = new Crafter(job);
    this.gatherer = new Gatherer(job);
  }

  /** Fails before it gathers anything if one of the items cannot be had. */
  async obtainAll(task: Task, counts: Record<string, number>): Promise<void> {
    const book = await this.crafter.open(task);
    const wanted = Object.entries(counts);
    for (const [item, count] of wanted)
      await this.plan(task, book, { item, count, keep: counts, sources: sourcesToLookFor(book, item) });
    for (const [item, count] of wanted) await this.obtain(task, item, count, counts);
    await this.crafter.stations.packUp(task);
  }

  /** What is in the chests that it may take from. */
  stock(task: Task): ReturnType<Gatherer['stock']> {
    return this.gatherer.stock(task);
  }

  /** Why there is no way to the item, beyond what is in chests. */
  async problemWith(task: Task, item: string, count: number): Promise<Failure | undefined> {
    const book = await this.crafter.open(task);
    const stored = (await this.stock(task)).reduce((sum, { items }) => sum + (items[item] ?? 0), 0);
    const wanted = { item, count: count + stored, keep: {}, sources: sourcesToLookFor(book, item) };
    return this.plan(task, book, wanted).then(
      () => undefined,
      (error: Error) => (error instanceof Failure && error.code === 'unobtainable' ? error : undefined),
    );
  }

  /** `keep` is what else the job needs, which the plan must not use up. */
  async obtain(task: Task, item: string, count: number, keep: Record<string, number> = {}): Promise<void> {
    const { job, crafter, gatherer } = this;
    const { body } = job;
    await body.terrain.settles(task);
    for (let rounds = 0; rounds < MAX_ROUNDS; rounds++, await task.tick()) {
      const book = await crafter.open(task);
      const sources = sourcesToLookFor(book, item);
      const actions = await this.plan(task, book, { item, count, keep, sources });
      const [next] = actions;
      if (!next) return;
      reserve(job, actions, { ...keep, [item]: count });
      const report = (step: string): void => job.progress(step, this.done, this.done + actions.length);

      if (next.action === 'make') {
        report(stepText(next));
        await crafter.make(task, next);
      } else if (next.action === 'take') {
        report(`taking ${next.count} ${next.item} from a container`);
        await gatherer.fetch(task, next);
      } else {
        if (body.bot.game.gameMode !== 'survival')
          throw new Failure(
            'wrong_game_mode',
            `The bot cannot gather in ${body.bot.game.gameMode} mode. Put it in survival.`,
          );
        const goesDeep = actions.some(
          (action) => action.action === 'gather' && /^(stone|iron|diamond)_/.test(action.tool ?? ''),
        );
        const amount = next.count + (goesDeep && next.item.endsWith('_log') ? SPARE_LOGS : 0);
        report(`gathering ${amount} ${next.item}`);
        await crafter.stations.packUp(task);
        if (!(await gatherer.fetch(task, { ...next, count: amount })))
          await gatherer.search(task, next, sources, report);
        const note = oreNote(body, next.blocks);
        if (note) job.note(note);
      }
      this.done++;
    }
    throw tooManyRounds(item);
  }

  private async plan(
    task: Task,
    book: RecipeBook,
    { item, count, keep, sources }: { item: string; count: number; keep: Record<string, number>; sources: Wanted },
  ): Promise<Action[]> {
    const { job, crafter, gatherer } = this;
    const { body } = job;
    const chests = await gatherer.stock(task);
    const have = Object.fromEntries(
      Object.entries(belongings(body)).map(([name, held]) => [
        name,
        name === item ? held : Math.max(0, held - (keep[name] ?? 0)),
      ]),
    );
    const request = { item, count, have, chests, nearby: gatherer.nearby(sources), avoid: gatherer.exhausted };

    let way = planWay(book, { ...request, stations: crafter.stations.inReach(false) });
    // Another's table stays behind when the bot goes down a mine, so a way that goes there makes its own.
    if (way.actions.some((action) => action.action === 'gather' && action.tool)) {
      const selfReliant = planWay(book, { ...request, stations: crafter.stations.inReach(true) });
      if (!selfReliant.problem) way = selfReliant;
    }
    // The plan now names a last resort, such as stripped logs, where the player needs to hear of the trees.
    if (way.problem && way.problem.kind !== 'search_bound' && gatherer.notFound.size > 0) {
      const sought = [...gatherer.notFound].join(' and ');
      const left = [...gatherer.notFound].flatMap((name) => gatherer.left.get(name) ?? []);
      const missing = `The bot found no ${sought} that it may take, and has no other way to ${item}.`;
      throw new Failure('unobtainable', [missing, ...left, 'Give it some, or move it.'].join(' '));
    }
    if (way.problem) throw failureOf(way.problem);
    return way.actions;
  }
}

export const obtain = defineJob<typeof tools.obtain>((job, { item: id, count, playerUuid }) => {
  const item = nameOf(job.body.bot, 'item', id);
  const obtainer = new Obtainer(job);
  const give = playerUuid === undefined ? undefined : giveToPlayer(job, { playerUuid, item, count });
  const state = job.keep('obtain', { isObtained: false });
  const had = Math.min(count, job.before[item] ?? 0);
  if (had > 0 && job.sources.length === 0)
    job.sources.push({ from: 'inventory', id: fullId(item), count: had, position: job.body.feet });
  return async (task) => {
    if (!state.isObtained) await obtainer.obtain(task, item, count);
    state.isObtained = true;
    return give ? give(task) : `The bot has ${belongings(job.body)[item]} ${item}.`;
  };
});
