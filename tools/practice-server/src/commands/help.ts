import { greedy } from '../arguments/primitives.ts';
import { type CommandNode, type CommandTree, OPTIONAL } from '../dispatcher/command-tree.ts';
import { parseStart } from '../dispatcher/parse-command.ts';
import { reply } from '../dispatcher/source.ts';
import { fail } from '../syntax/command-error.ts';

const command = greedy('command');

export function addHelpCommand(tree: CommandTree): void {
  tree.require(0, 'help');
  tree.add(['help', OPTIONAL, command], (call) => {
    const { level } = call.source;
    const asked = call.optional(command);
    const node = parseStart(tree, asked ?? '', level);
    if (asked !== undefined && node === tree.root) fail('commands.help.failed');
    const lines = node.children
      .filter((next) => next.level <= level)
      .map((next) => usage(next, node.run !== undefined, false));
    for (const line of lines) reply(call.source, { text: asked === undefined ? `/${line}` : `/${asked} ${line}` });
    return lines.length;
  });
}

const written = ({ name, argument }: CommandNode): string => (argument ? `<${name}>` : name);

/** Brigadier's short form: a node, and one level of what may follow it. */
function usage(node: CommandNode, optional: boolean, deep: boolean): string {
  const self = optional ? `[${written(node)}]` : written(node);
  const [first, ...others] = node.children;
  if (deep) return self;
  if (node.redirect) return `${self} ${node.redirect.name ? `-> ${written(node.redirect)}` : '...'}`;
  if (!first) return self;
  const mayEnd = node.run !== undefined;
  if (others.length === 0) return `${self} ${usage(first, mayEnd, mayEnd)}`;
  const choices = node.children.map(written).join('|');
  return `${self} ${mayEnd ? `[${choices}]` : `(${choices})`}`;
}
