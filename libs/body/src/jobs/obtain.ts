import { Failure, type Landmark } from '@lodewright/contracts';
import { type Action, planWay, type RecipeBook, sourcesToLookFor, type Withdrawal } from '@lodewright/crafting';
import { belongings } from '../hands/inventory.ts';
import { fullId, nameOf } from '../client/ids.ts';
import { isDeadEnd } from '../paths/walk.ts';
import { textOf } from '../geometry/point.ts';
import { oreNote } from '../senses/finding.ts';
import type { Task } from '../timing/task.ts';
import { useContainer } from '../crafting/containers.ts';
import { Workshop } from '../crafting/crafter.ts';
import { failureOf, MAX_ROUNDS, reserve, stepText, tooManyRounds } from './craft.ts';
import { Gatherer, type Sources } from '../gathering/gatherer.ts';
import { giveToPlayer } from './give.ts';
import type { Job, Run } from '../job/job-context.ts';
import { tracing } from '../gathering/tracing.ts';

/** Beyond the plan, for the handles of pickaxes that wear out far below the trees. */
const SPARE_LOGS = 2;

/** Gets items by whatever it takes. It carries out only the first action of a plan, and then plans again. */
export class Supplier {
  private readonly workshop: Workshop;
  private readonly gatherer: Gatherer;
  private chests?: Landmark[];
  private done = 0;

  constructor(private readonly run: Run) {
    this.workshop = new Workshop(run);
    this.gatherer = new Gatherer(run);
  }

  /** Fails before it gathers anything if one of the items cannot be had. */
  async obtainAll(task: Task, counts: Record<string, number>): Promise<void> {
    const book = await this.workshop.open(task);
    const wanted = Object.entries(counts);
    for (const [item, count] of wanted)
      await this.plan(task, book, { item, count, keep: counts, sources: sourcesToLookFor(book, item) });
    for (const [item, count] of wanted) await this.obtain(task, item, count, counts);
    await this.workshop.stations.packUp(task);
  }

  /** `keep` is what else the job needs, which the plan must not use up. */
  async obtain(task: Task, item: string, count: number, keep: Record<string, number> = {}): Promise<void> {
    const { run, workshop, gatherer } = this;
    const { body } = run;
    await body.terrain.settles(task);
    for (let rounds = 0; rounds < MAX_ROUNDS; rounds++, await task.tick()) {
      const book = await workshop.open(task);
      const sources = sourcesToLookFor(book, item);
      const actions = await this.plan(task, book, { item, count, keep, sources });
      const [next] = actions;
      if (!next) return;
      reserve(run, actions, { ...keep, [item]: count });
      const report = (step: string): void => run.progress(step, this.done, this.done + actions.length);

      if (next.action === 'make') {
        report(stepText(next));
        await workshop.make(task, next);
      } else if (next.action === 'take') {
        report(`taking ${next.count} ${next.item} from a container`);
        await this.take(task, next);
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
        await workshop.stations.packUp(task);
        await gatherer.gather(task, { ...next, count: amount }, sources, report);
        const note = oreNote(body, next.blocks);
        if (note) run.note(note);
      }
      this.done++;
    }
    throw tooManyRounds(item);
  }

  private async plan(
    task: Task,
    book: RecipeBook,
    { item, count, keep, sources }: { item: string; count: number; keep: Record<string, number>; sources: Sources },
  ): Promise<Action[]> {
    const { run, workshop, gatherer } = this;
    const { body } = run;
    // Memory that is down costs only the chests.
    this.chests ??= await task.race(body.host.ask('chests', body.place).catch(() => []));
    const have = Object.fromEntries(
      Object.entries(belongings(body)).map(([name, held]) => [
        name,
        name === item ? held : Math.max(0, held - (keep[name] ?? 0)),
      ]),
    );
    const chests = this.chests.map((chest) => ({ name: textOf(chest), items: chest.contents ?? {} }));
    const request = { item, count, have, chests, nearby: gatherer.nearby(sources), avoid: gatherer.exhausted };

    let way = planWay(book, { ...request, stations: workshop.stations.inReach(false) });
    // Another's table stays behind when the bot goes down a mine, so a way that goes there makes its own.
    if (way.actions.some((action) => action.action === 'gather' && action.tool)) {
      const selfReliant = planWay(book, { ...request, stations: workshop.stations.inReach(true) });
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

  private async take(task: Task, { chest: name, item, count }: Withdrawal): Promise<void> {
    const { run } = this;
    const chest = this.chests?.find((known) => textOf(known) === name);
    if (!chest) return;
    try {
      const transfer = { direction: 'withdraw', name: item, count } as const;
      await tracing(run, 'container', item, chest, async () => {
        chest.contents = (await useContainer(run.body, task, chest, { transfer })).contents;
      });
    } catch (error) {
      if (
        !isDeadEnd(error) &&
        !(error instanceof Failure && ['not_a_container', 'not_opened', 'refused'].includes(error.code))
      )
        throw error;
      run.note(`The remembered container at ${name} is gone, out of reach or no longer shared.`);
      chest.contents = {};
    }
  }
}

export const obtain: Job<{ item: string; count: number; giveTo?: string }> = (run, { item: id, count, giveTo }) => {
  const item = nameOf(run.body.bot, 'item', id);
  const supplier = new Supplier(run);
  const give = giveTo === undefined ? undefined : giveToPlayer(run, { uuid: giveTo, item, count });
  const state = run.keep('obtain', { isObtained: false });
  const had = Math.min(count, run.before[item] ?? 0);
  if (had > 0 && run.sources.length === 0)
    run.sources.push({ from: 'inventory', id: fullId(item), count: had, position: run.body.feet });
  return async (task) => {
    if (!state.isObtained) await supplier.obtain(task, item, count);
    state.isObtained = true;
    return give ? give(task) : `The bot has ${belongings(run.body)[item]} ${item}.`;
  };
};
