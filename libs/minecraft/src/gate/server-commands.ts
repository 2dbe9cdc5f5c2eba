import type { Link } from '../commands/parse-command.ts';
import { vanillaLabels, vanillaName } from '../commands/vanilla-commands.ts';

/** All in lower case. */
export interface PluginCommand {
  /** The plugin's name, which is the command's namespace. */
  plugin: string;
  /** Its name, then its aliases. */
  labels: string[];
  permissions: string[];
}

/** What a server of the Bukkit family has beside the game's commands. */
export interface ServerCommands {
  plugins: readonly PluginCommand[];
  /** From commands.yml: the commands that each alias runs. */
  aliases: ReadonlyMap<string, readonly string[]>;
}

export const NO_SERVER_COMMANDS: ServerCommands = { plugins: [], aliases: new Map() };

const BUILT_IN: PluginCommand[] = [
  ['help', '?'],
  ['plugins', 'pl'],
  ['reload', 'rl'],
  ['restart'],
  ['timings'],
  ['version', 'ver', 'about'],
].map((labels) => ({ plugin: 'bukkit', labels, permissions: [`bukkit.command.${labels[0]}`] }));

/** What a label may stand for. */
export interface Identity {
  /** With no namespace. */
  names: string[];
  /** Any of these in a block list stops it. */
  blockedAs: string[];
  /** One of these must be in the allow list. */
  allowedAs: string[];
  permissions: string[];
}

export function identifyVanilla(name: string): Identity {
  const names = vanillaLabels(name);
  const spellings = names.flatMap((label) => [label, `minecraft:${label}`]);
  const permissions = names.map((label) => `minecraft.command.${label}`);
  return { names, blockedAs: spellings, allowedAs: spellings, permissions };
}

/** For a label that the server, and not the game, will look up. */
export function identifyForeign({ label }: Link, { plugins }: ServerCommands): Identity {
  const typed = label.toLowerCase();
  const colon = typed.indexOf(':');
  const [namespace, bare] = [typed.slice(0, Math.max(colon, 0)), typed.slice(colon + 1)];
  const owners = [...BUILT_IN, ...plugins].filter(
    ({ plugin, labels }) => labels.includes(bare) && (namespace === '' || namespace === plugin),
  );
  const labels = [bare, ...owners.flatMap((owner) => owner.labels)];
  const spellingsOf = ({ plugin, labels }: PluginCommand): string[] => labels.map((name) => `${plugin}:${name}`);
  const names = [...new Set([...labels, typed.replace(/^.*[:/]/, '')])];
  // `give` in the allow list means the game's, and must not let in every plugin's command of that name.
  const isOwnName = (name: string): boolean => vanillaName(name) === undefined;
  const [sole] = owners.length === 1 ? owners : [];
  return {
    names,
    blockedAs: [
      typed,
      ...names.flatMap((name) => vanillaLabels(vanillaName(name) ?? name)),
      ...owners.flatMap(spellingsOf),
    ],
    allowedAs: [typed, ...[bare, ...(sole?.labels ?? [])].filter(isOwnName), ...(sole ? spellingsOf(sole) : [])],
    permissions: owners.flatMap(({ permissions }) => permissions),
  };
}

/** Fills in Bukkit's `$1`, `$$1`, `$1-` and `$sender`. */
export function expandAlias(target: string, argumentText: string): string {
  const words = argumentText.split(' ').filter(Boolean);
  return target.replace(/\\\$|\$sender|\$\$?(\d{1,3})(-?)/g, (token, number?: string, andRest?: string) => {
    if (number === undefined) return token === '$sender' ? 'Rcon' : '$';
    return words.slice(Number(number) - 1, andRest ? undefined : Number(number)).join(' ');
  });
}
