import { fault, type Finding, ok, type ServerSettings, warning } from '@lodewright/config';
import { existsSync } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { join } from 'node:path';
import { readServerCommands } from '../operator/gate/bukkit-files.ts';
import { readOperatorLevels } from '../server/folder/ops-file.ts';
import { FolderError } from '../server/folder/text-file.ts';

const SLASH_COMMANDS = ['agent', 'admin', 'bot', 'prompt', 'vote'];

async function orFault(check: string, examine: () => Promise<Finding>): Promise<Finding> {
  try {
    return await examine();
  } catch (error) {
    if (error instanceof FolderError) return fault(check, error.message);
    throw error;
  }
}

export function examineOperators({ directory, operators, 'min-op-level': least }: ServerSettings): Promise<Finding> {
  return orFault('operators', async () => {
    const levels = directory === undefined ? [] : [...(await readOperatorLevels(directory)).values()];
    const inFile = levels.filter((level) => level >= least).length;
    if (inFile + operators.length > 0)
      return ok('operators', `${inFile} in ops.json, and ${operators.length} in the settings.`);
    const cause = directory === undefined ? 'RCON cannot list operators' : `ops.json has nobody of level ${least}`;
    const message = `${cause}, so nobody can use !agent. Name them in lodewright.yml, under this server:`;
    return warning('operators', message, 'operators: [YourName]');
  });
}

export async function examineLog(directory: string | undefined): Promise<Finding> {
  if (directory === undefined)
    return warning('log', "With no folder there is no log, so no plugin's error is caught. Set directory if you can.");
  try {
    await access(join(directory, 'logs/latest.log'), constants.R_OK);
    return ok('log', 'logs/latest.log is readable.');
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT'
      ? warning('log', 'There is no logs/latest.log yet. Start the server.')
      : fault('log', "logs/latest.log cannot be read. Let the user that runs Lodewright read the server's folder.");
  }
}

/** Only Paper and its kin have commands.yml. A name that a plugin has taken is left to that plugin. */
export async function examineAliases(directory: string | undefined): Promise<Finding[]> {
  if (directory === undefined || !existsSync(join(directory, 'commands.yml'))) return [];
  const examine = async (): Promise<Finding> => {
    const { aliases, plugins } = await readServerCommands(directory);
    const missing = SLASH_COMMANDS.filter(
      (name) => !aliases.has(name) && !plugins.some(({ labels }) => labels.includes(name)),
    );
    if (missing.length === 0) return ok('aliases', 'commands.yml has the slash commands.');
    // Spigot has no $sender.
    const isPaper = existsSync(join(directory, 'config/paper-global.yml'));
    const target = isPaper ? 'minecraft:msg $sender Sent to Lodewright.' : 'minecraft:list';
    return warning(
      'aliases',
      `/${missing[0]} works, but the game answers "Unknown command". Add these under aliases in commands.yml, and restart the server:`,
      missing.map((name) => `  ${name}:\n  - '${target}'`).join('\n'),
    );
  };
  return [await orFault('aliases', examine)];
}
