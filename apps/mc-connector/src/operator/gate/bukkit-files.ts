import { ByteBudget, PackError, readArchive, entriesOf } from '@lodewright/game-data';
import type { PluginCommand, ServerCommands } from '@lodewright/minecraft';
import { join } from 'node:path';
import { parse, YAMLError } from 'yaml';
import { z } from 'zod';
import { FolderError, readTextFile } from '../../server/folder/text-file.ts';

const MAX_PLUGINS = 2000;
const DESCRIPTION = 'plugin.yml';

const strings = z
  .union([z.array(z.string()), z.string().transform((one) => [one])])
  .catch([])
  .transform((all) => all.filter(Boolean));

/** A key with nothing under it reads as an empty string. */
const section = <Value extends z.ZodType>(value: Value): z.ZodType<Record<string, z.output<Value>>> =>
  z.preprocess((found) => found || {}, z.record(z.string(), value));

const pluginFile = z.object({
  name: z.string(),
  commands: section(z.preprocess((found) => found || {}, z.object({ aliases: strings, permission: strings }))),
});
const commandsFile = z.preprocess((found) => found || {}, z.object({ aliases: section(strings) }));

/** Reads the plugins' commands and `commands.yml`. Throws a FolderError if the aliases cannot be known. */
export async function readServerCommands(directory: string): Promise<ServerCommands & { warnings: string[] }> {
  const file = parseYaml((await readTextFile(join(directory, 'commands.yml'))) ?? '', commandsFile);
  if (!file) throw new FolderError("commands.yml in the server's folder is malformed. Correct it.");
  const aliases = new Map<string, string[]>();
  for (const [name, targets] of Object.entries(file.aliases)) {
    aliases.set(name.toLowerCase(), [...(aliases.get(name.toLowerCase()) ?? []), ...targets]);
  }

  const jars = (await entriesOf(join(directory, 'plugins'))).filter(({ name }) => /\.jar$/i.test(name));
  if (jars.length > MAX_PLUGINS) throw new FolderError(`The server has over ${MAX_PLUGINS} plugin jars. Remove some.`);
  const budget = new ByteBudget();
  const plugins: PluginCommand[] = [];
  const warnings: string[] = [];
  for (const { name } of jars) {
    try {
      const { files } = await readArchive(
        join(directory, 'plugins', name),
        { read: (path) => path === DESCRIPTION },
        budget,
      );
      const description = files.get(DESCRIPTION);
      if (description) plugins.push(...commandsOfPlugin(description.toString('utf8')));
    } catch (error) {
      // The server cannot load such a jar either, so it has no commands.
      if (!(error instanceof PackError)) throw error;
      warnings.push(`Skipped the plugin ${name}: ${error.message}.`);
    }
  }
  return { plugins, aliases, warnings };
}

function commandsOfPlugin(text: string): PluginCommand[] {
  const file = parseYaml(text, pluginFile);
  if (!file) throw new PackError(`its ${DESCRIPTION} is malformed`);
  const plugin = file.name.toLowerCase().replaceAll(' ', '_');
  return Object.entries(file.commands).map(([name, { aliases, permission }]) => {
    // Essentials and others declare none, and check `plugin.command` in code.
    const nodes = permission.length > 0 ? permission.flatMap((node) => node.split(';')) : [`${plugin}.${name}`];
    const tidy = (word: string): string => word.trim().toLowerCase();
    return { plugin, labels: [name, ...aliases].map(tidy), permissions: nodes.map(tidy) };
  });
}

/** Like SnakeYAML, it takes a repeated key and `<<`. Every scalar stays a string, so an alias may be `1` or `no`. */
function parseYaml<Shape extends z.ZodType>(text: string, shape: Shape): z.output<Shape> | undefined {
  try {
    return shape.safeParse(parse(text, { schema: 'failsafe', uniqueKeys: false, merge: true, logLevel: 'error' })).data;
  } catch (error) {
    // A missing anchor, or too many uses of one, is a ReferenceError.
    if (error instanceof YAMLError || error instanceof ReferenceError) return undefined;
    throw error;
  }
}
