import type { Link } from '../commands/parse-command.ts';
import type { Refusal } from './refusal.ts';
import type { Identity } from './server-commands.ts';

export interface ListSettings {
  'allowed-commands': readonly string[];
  'extra-allowed-commands'?: readonly string[];
  'blocked-commands': readonly string[];
  'blocked-permissions': readonly string[];
}

const MODERATION = /^(kick|ban|pardon|whitelist)$/;

/** The game reads `tnt`, `:tnt` and `minecraft:tnt` as one id. The command's own name keeps its namespace. */
function tidy(text: string): string {
  return text.toLowerCase().replace(/ +(?:(?:minecraft)?:)?/g, ' ');
}

/** Entries are a name, a name and its first arguments (`time set`), or a prefix and `*`. Case does not count. */
class NameList {
  private readonly exact = new Set<string>();
  private readonly prefixes: string[] = [];

  constructor(entries: readonly string[]) {
    for (const written of entries) {
      const entry = tidy(written.trim().replace(/^\//, ''));
      if (entry.endsWith('*')) this.prefixes.push(entry.slice(0, -1));
      else if (entry.includes(' ')) this.prefixes.push(`${entry} `);
      else this.exact.add(entry);
    }
  }

  hasAny(names: readonly string[], argumentText = ''): boolean {
    if (names.some((name) => this.exact.has(name))) return true;
    if (this.prefixes.length === 0) return false;
    const rest = tidy(` ${argumentText} `);
    return names.some((name) => this.prefixes.some((prefix) => (name + rest).startsWith(prefix)));
  }
}

/** The admin's three lists, compiled once. */
export class CommandLists {
  private readonly allowed: NameList;
  private readonly blocked: NameList;
  private readonly blockedPermissions: NameList;

  constructor(settings: ListSettings) {
    this.allowed = new NameList([...settings['allowed-commands'], ...(settings['extra-allowed-commands'] ?? [])]);
    this.blocked = new NameList(settings['blocked-commands']);
    this.blockedPermissions = new NameList(settings['blocked-permissions']);
  }

  checkBlocked(link: Link, { blockedAs, permissions }: Identity): Refusal | undefined {
    if (this.blocked.hasAny(blockedAs, link.arguments)) {
      return { rule: 'blocked-commands', reason: `${subject(link)} is blocked on this server.` };
    }
    if (!this.blockedPermissions.hasAny(permissions)) return undefined;
    return {
      rule: 'blocked-permissions',
      reason: `${subject(link)} needs a permission that is blocked on this server.`,
    };
  }

  checkAllowed(link: Link, { allowedAs }: Identity): Refusal | undefined {
    if (this.allowed.hasAny(allowedAs, link.arguments)) return undefined;
    const doubt = link.vanilla ? '' : " It is none of the game's own, so check its spelling.";
    const tool = MODERATION.test(link.vanilla ?? '') ? ' Operators have the tool moderate_player for that.' : '';
    const reason = `${subject(link)} is not on the list of allowed commands.${doubt}${tool}`;
    return { rule: 'allowed-commands', reason };
  }
}

/** Any other label is the caller's text, and is not repeated. */
function subject({ vanilla, label }: Link): string {
  return vanilla ? `The command ${label}` : 'That command';
}
