import { nearestItems, plan, type PlanRequest, planWay, RecipeBook, shortId } from '@lodewright/crafting';
import { PackError, readBook } from '@lodewright/game-data';
import { findVersion, isAtLeast, OLDEST_SUPPORTED_VERSION } from '@lodewright/minecraft';
import { once } from 'node:events';
import { printable, printJson, printLine } from '../client/terminal.ts';
import { linesOf } from './lines.ts';
import { planJson, planText, wayJson, wayText } from './plan-output.ts';
import { parseCount, parseHave, parseRequestLine } from './requests.ts';

const SHOWN_FILES = 5;

export interface PlanFlags {
  count?: string;
  have?: string[];
  recipes?: string;
  withVanilla?: boolean;
  gameVersion?: string;
  full?: boolean;
  json?: boolean;
}

const warn = (text: string): void => console.error(printable(text));

export async function planCommand(words: string[], flags: PlanFlags): Promise<void> {
  if (words.length === 0) {
    if (process.stdin.isTTY || flags.count || flags.have) {
      throw new Error(
        'Name an item, as in "lodewright plan iron_pickaxe", or pipe in JSON lines that each hold item, count and have.',
      );
    }
    return answerLines(await loadBook(flags), flags);
  }
  const request = { item: words.join(' '), count: parseCount(flags.count ?? '1'), have: parseHave(flags.have ?? []) };
  const book = await loadBook(flags);
  for (const held of Object.keys(request.have).filter((id) => !book.has(shortId(id)))) {
    warn(`--have: there is no item "${held}". The nearest names are ${nearestItems(book, held).join(', ')}.`);
  }
  const answer = flags.full ? planWay(book, request) : plan(book, request);
  if (flags.json) printJson('actions' in answer ? wayJson(answer) : planJson(answer));
  if (answer.problem?.kind === 'unknown_item') throw new Error(`"${request.item}": ${answer.problem.message}`);
  if (!flags.json) printLine('actions' in answer ? wayText(answer) : planText(answer));
}

async function loadBook({ recipes: path, gameVersion, withVanilla }: PlanFlags): Promise<RecipeBook> {
  const version = gameVersion && findVersion(gameVersion);
  if (gameVersion !== undefined && !(version && isAtLeast(version, OLDEST_SUPPORTED_VERSION))) {
    throw new Error(`--game-version must be a release from ${OLDEST_SUPPORTED_VERSION} on, such as 1.21.4.`);
  }
  const { data, details } = await readBook({ path, version, overVanilla: withVanilla }).catch((error: unknown) => {
    throw error instanceof PackError
      ? new Error(`--recipes ${path}: ${error.message}. Give a datapack, a jar or a server's folder.`)
      : error;
  });
  for (const line of [...data.warnings, ...details.slice(0, SHOWN_FILES).map((detail) => `  ${detail}`)]) warn(line);
  return new RecipeBook(data);
}

/** One answer for each line that is not blank, so that a bad line does not shift those after it. */
async function answerLines(book: RecipeBook, { full }: PlanFlags): Promise<void> {
  // As when piped into `head`.
  process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => process.exit(code === 'EPIPE' ? 0 : 1));
  const answerTo = (request: PlanRequest): object =>
    full ? wayJson(planWay(book, request)) : planJson(plan(book, request));
  let number = 0;
  for await (const line of linesOf(process.stdin)) {
    number++;
    if (line?.trim() === '') continue;
    const request = parseRequestLine(line);
    if (typeof request === 'string') {
      warn(`Line ${number}: ${request}`);
      process.exitCode = 1;
    }
    const answer = typeof request === 'string' ? { error: `Line ${number}: ${request}` } : answerTo(request);
    if (!process.stdout.write(`${JSON.stringify(answer)}\n`)) await once(process.stdout, 'drain');
  }
}
