import { MessageSplitter } from './message-splitter.ts';
import { splitTemplate, type Template } from './template.ts';
import { EXECUTE_ERROR_FAMILIES, familiesOfCommand, familyOfKey, isFailureKey, slotKinds } from './translation-keys.ts';

/** Wording that is in the servers' code, and in no language file. */
const UNTRANSLATED: [string, string][] = [
  ['command.unknown.bukkit', 'Unknown command. Type "/help" for help.'],
  ['command.rcon.exception', 'Error executing: %s (%s)'],
];

/** 26.3's wording, for a server whose jar we cannot read: minecraft-data's languages end before it. */
const REWORDED: [string, string][] = [
  ['commands.gamerule.query', 'Game rule %s is currently set to %s'],
  ['commands.gamerule.set', 'Game rule %s is now set to %s'],
  ['commands.gamerule.not_set', 'Game rule %s is already set to %s'],
];

/** What one command can answer. In each list, templates with more fixed wording come first. */
export interface Answers {
  successes: Template[];
  failures: Template[];
  splitter: MessageSplitter;
}

/** One version's command messages. Each command's templates are compiled when it is first used. */
export class Phrasebook {
  readonly hereMark: string;
  private readonly families = new Map<string, [key: string, wording: string][]>();
  private readonly compiled = new Map<string, Answers>();

  constructor(language: ReadonlyMap<string, string>) {
    this.hereMark = language.get('command.context.here') ?? '<--[HERE]';
    for (const entry of [...language, ...UNTRANSLATED, ...REWORDED]) {
      const family = familyOfKey(entry[0]);
      if (family === undefined) continue;
      if (!this.families.has(family)) this.families.set(family, []);
      this.families.get(family)?.push(entry);
    }
  }

  /** Whether this version has any wording for one of the game's commands. */
  knows(name: string): boolean {
    return familiesOfCommand(name).some((family) => this.families.has(family));
  }

  /** Only a command's own messages count, which leaves a name less to imitate. With no name, only general errors. */
  answers(name: string | undefined, inExecute: boolean): Answers {
    const own = name !== undefined && this.knows(name) ? familiesOfCommand(name) : [];
    const cacheKey = `${inExecute} ${own.join()}`;
    let answers = this.compiled.get(cacheKey);
    if (!answers) {
      const successes = this.templates(own).filter(({ failure }) => !failure);
      const borrowed = inExecute ? EXECUTE_ERROR_FAMILIES : [];
      const failures = this.templates([...own, ...borrowed, 'general']).filter(({ failure }) => failure);
      answers = { successes, failures, splitter: new MessageSplitter(successes) };
      this.compiled.set(cacheKey, answers);
    }
    return answers;
  }

  private templates(families: string[]): Template[] {
    const fixedLength = ({ literals }: Template): number => literals.join('').length;
    return [...new Set(families)]
      .flatMap((family) => this.families.get(family) ?? [])
      .map(([key, wording]): Template => {
        const literals = splitTemplate(wording);
        return { key, literals, slots: slotKinds(key, literals.length - 1), failure: isFailureKey(key) };
      })
      .filter((template) => fixedLength(template) > 0)
      .sort((a, b) => fixedLength(b) - fixedLength(a));
  }
}
