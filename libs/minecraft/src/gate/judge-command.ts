import { CommandSyntaxError } from '../commands/command-reader.ts';
import { type Link, parseCommand } from '../commands/parse-command.ts';
import type { CommandLists } from './command-lists.ts';
import { checkFixedRules } from './fixed-rules.ts';
import { firstRefusal, type Refusal } from './refusal.ts';
import { expandAlias, identifyForeign, identifyVanilla, type ServerCommands } from './server-commands.ts';

/** Over one command, however its aliases nest or loop. */
const MAX_ALIAS_TARGETS = 64;

/** The command's links, or the refusal of what does not parse. */
export function parseOrRefuse(command: string): Link[] | Refusal {
  try {
    return parseCommand(command);
  } catch (error) {
    if (error instanceof CommandSyntaxError) return { rule: 'syntax', reason: error.message };
    throw error;
  }
}

/** Undefined if the command may run. `server` matters only when a link is not one of the game's commands. */
export function judgeCommand(links: readonly Link[], lists: CommandLists, server: ServerCommands): Refusal | undefined {
  let targetsSeen = 0;

  const judgeLink = (link: Link, inAlias: boolean): Refusal | undefined => {
    const identity = link.vanilla ? identifyVanilla(link.vanilla) : identifyForeign(link, server);
    // The allow list comes last, so that nobody is told to add a command that would still be refused.
    const refusal =
      lists.checkBlocked(link, identity) ??
      checkSummons(link, lists) ??
      checkFixedRules(link, identity.names) ??
      lists.checkAllowed(link, identity);
    // We send the game's commands under its namespace, but an alias's target goes to whoever holds the name.
    if (refusal || (link.vanilla && (!inAlias || link.isNamespaced))) return refusal;
    return (
      (link.vanilla ? lists.checkBlocked(link, identifyForeign(link, server)) : undefined) ??
      firstRefusal(server.aliases.get(link.label.toLowerCase()) ?? [], (target) => judgeTarget(target, link))
    );
  };

  const judgeTarget = (target: string, alias: Link): Refusal | undefined => {
    if (++targetsSeen > MAX_ALIAS_TARGETS) {
      return { rule: 'syntax', reason: `Its aliases in commands.yml run over ${MAX_ALIAS_TARGETS} commands.` };
    }
    const parsed = parseOrRefuse(expandAlias(target, alias.arguments));
    return Array.isArray(parsed) ? firstRefusal(parsed, (link) => judgeLink(link, true)) : parsed;
  };

  return firstRefusal(links, (link) => judgeLink(link, false));
}

/** An admin who blocks `summon` means `execute summon` too. */
function checkSummons(link: Link, lists: CommandLists): Refusal | undefined {
  return firstRefusal(link.uses, (use) => {
    if (use.kind !== 'summon') return undefined;
    const summon = { ...link, label: 'summon', vanilla: 'summon', arguments: use.id };
    return lists.checkBlocked(summon, identifyVanilla('summon'));
  });
}
