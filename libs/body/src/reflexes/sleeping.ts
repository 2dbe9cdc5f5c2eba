import { Failure } from '@lodewright/contracts';
import type { Body } from '../body/body.ts';
import { freeBed, lieDown, stayInBed } from '../skills/beds.ts';
import type { Task } from '../timing/task.ts';

/** Players wait in bed meanwhile, so a bed that is farther than this is no help. */
const BED = { radius: 24, walkMs: 10_000 };
/** For a window that an interrupted job closed to give its items back. */
const CLOSING_MS = 300;
const LEAVING_MS = 10_000;
/** Monsters leave, and beds come free. */
const RETRY_MS = 10_000;

const lastFailure = new WeakMap<Body, number>();

export function holdsUpNight(body: Body): boolean {
  const mayTry = performance.now() - (lastFailure.get(body) ?? -Infinity) > RETRY_MS;
  const counts = body.dimension === 'minecraft:overworld' && body.bot.game.gameMode !== 'spectator';
  return counts && mayTry && body.sleepers.waitForBot;
}

/** The game counts the bot among those who must sleep. So it sleeps, or else has the connector take it out. */
export async function letNightPass(body: Body, task: Task): Promise<void> {
  if (await goToBed(body, task)) {
    await task.until(() => !body.sleepers.areTooFew, 1_000);
    await stayInBed(body, task, () => body.sleepers.areTooFew);
    return void (await task.until(() => !body.bot.isSleeping, 2_000));
  }
  lastFailure.set(body, performance.now());
  if (!body.rules.leavesAtNight) return;
  await task.wait(CLOSING_MS);
  if (!body.sleepers.waitForBot) return;
  body.connector.tell('leaveForNight', undefined);
  await task.wait(LEAVING_MS);
}

async function goToBed(body: Body, task: Task): Promise<boolean> {
  const bed = freeBed(body, BED.radius);
  if (!bed) return false;
  const deadline = performance.now() + BED.walkMs;
  const until = (): boolean => performance.now() > deadline;
  try {
    await lieDown(body, task, bed, { digs: 'never', hurry: true, maxVisited: 3_000, until });
    return true;
  } catch (error) {
    if (error instanceof Failure && error.code !== 'died') return false;
    throw error;
  }
}
