import { Failure } from '@lodewright/contracts';
import { RecipeBook, type Step } from '@lodewright/crafting';
import { type Point, textOf } from '../geometry/point.ts';
import type { JobContext } from '../job/job-context.ts';
import type { Task } from '../timing/task.ts';
import { craft } from './crafting.ts';
import { type Load, Smelter } from './smelting.ts';
import { Stations } from './stations.ts';

const COOKED_IN = ['furnace', 'blast_furnace', 'smoker'];
/** Stations that would not serve, before the job gives up. */
const MAX_SHUNNED = 3;

/** Makes things for one job, at whatever station each step needs. */
export class Crafter {
  readonly stations: Stations;
  private readonly smelter: Smelter;
  private recipes?: RecipeBook;
  private shunned = 0;

  constructor(private readonly job: JobContext) {
    this.stations = new Stations(job.body, job.keep('stations', []));
    this.smelter = new Smelter(job);
  }

  /** The recipes. It first finishes what an interruption left in a furnace, so that the inventory is whole for a plan. */
  async open(task: Task): Promise<RecipeBook> {
    this.recipes ??= new RecipeBook(await task.race(this.job.body.connector.ask('recipes', undefined)));
    await this.smelter.resume(task, this.recipes, () => undefined);
    return this.recipes;
  }

  /** Carries out a step, or a part of it. Where a station would not serve it does nothing, and the next plan does without. */
  async make(task: Task, step: Step): Promise<void> {
    const book = await this.open(task);
    const { body } = this.job;
    const { station, output, fuel } = step;
    if (step.kind === 'campfire')
      throw new Failure('unsupported_recipe', `${output.item} is made on a campfire, which the bot cannot use.`);
    if (!station) return craft(body, task, book, step, undefined);
    if (!COOKED_IN.includes(station)) return this.at(task, station, (at) => craft(body, task, book, step, at));
    const [[item, count] = ['', 0]] = Object.entries(step.inputs);
    return this.smelt(
      task,
      station,
      { input: { item, count }, output: output.item, fuel: fuel?.item },
      () => undefined,
    );
  }

  async smelt(task: Task, station: string, load: Omit<Load, 'at'>, onItem: () => void): Promise<void> {
    const book = await this.open(task);
    await this.at(task, station, async (at) => {
      if (await this.smelter.smelt(task, book, { ...load, at }, onItem)) return;
      throw new Failure('not_opened', `The ${station} at ${textOf(at)} is in use. Empty it, or give the bot its own.`);
    });
  }

  private async at(task: Task, station: string, work: (at: Point) => Promise<void>): Promise<void> {
    const at = await this.stations.goTo(task, station);
    try {
      await work(at);
    } catch (error) {
      if (!(error instanceof Failure) || error.code !== 'not_opened' || ++this.shunned >= MAX_SHUNNED) throw error;
      this.stations.shun(at);
      this.job.note(error.message);
    }
  }
}
