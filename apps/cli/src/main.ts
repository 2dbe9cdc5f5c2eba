import { setVariableLine } from '@lodewright/config/shell';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { BackupFlags } from './backup/backup.ts';
import { addClientCommands } from './client/commands.ts';
import { printable } from './client/terminal.ts';
import type { PlanFlags } from './crafting/plan-command.ts';
import type { DoctorFlags } from './doctor/doctor.ts';
import { EXIT, EXIT_HELP, NotRunning } from './exit-codes.ts';
import { addSnapshotCommands } from './snapshots/commands.ts';
import type { StartFlags } from './start/plan.ts';

/** Set by the bundler, from the root package.json. */
declare const LODEWRIGHT_VERSION: string;

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a port from 1 to 65535, or 0 to take free ports.');
}

const program = new Command('lodewright')
  .description('An AI agent for unmodified Minecraft Java servers.')
  .version(LODEWRIGHT_VERSION)
  .addHelpText('after', '\nExample:\n  lodewright start')
  .addHelpText('afterAll', `\n${EXIT_HELP}`)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : EXIT.usage))
  .showHelpAfterError('Add --help to see the options.');

// Each command loads its own code when it runs, so that `lodewright mcp` starts quickly.
program
  .command('start')
  .summary('run the whole platform')
  .description('Run NATS, Postgres and the five services. With no server given, also run the practice server.')
  .option('--server-dir <dir>', "your Minecraft server's folder, the one with server.properties")
  .option('--join <address>', 'a bot alone, with no RCON: HOST:PORT, or "lan" for your world that is open to LAN')
  .option('--world <dir>', 'run the practice server on a copy of this saved world')
  .addOption(new Option('--server <kind>', "fetch and run the makers' own server").choices(['vanilla', 'paper']))
  .option('--game-version <version>', "that server's version (default: its world's, else the latest)")
  .option('--accept-eula', "say that you agree to Mojang's EULA, https://aka.ms/MinecraftEULA")
  .option('--upgrade-world', "let --game-version convert that server's world, for good")
  .option('--op <name>', 'make a player an operator of that server', (name, names: string[] = []) => [...names, name])
  .option('--config <file>', 'the settings file (default: lodewright.yml, if there is one)')
  .option('--data-dir <dir>', 'where data and logs are kept (default: .lodewright)')
  .option('--port <n>', "the gateway's port (default: 7420); 0 takes free ports for everything", parsePort)
  .addHelpText(
    'after',
    '\nExample:\n  lodewright start --server-dir /srv/minecraft\n  lodewright start --join lan\n  lodewright start --server paper --accept-eula --op Steve',
  )
  .action(async (flags: StartFlags) => {
    const { start } = await import('./start/start.ts');
    await start(flags, LODEWRIGHT_VERSION);
  });

program
  .command('doctor')
  .summary('check the setup, and say how to fix it')
  .description('Check all that "start" would use with the same options, and print the fix for each fault.')
  .option('--server-dir <dir>', "your Minecraft server's folder, the one with server.properties")
  .option('--join <address>', 'a bot alone, with no RCON: HOST:PORT, or "lan" for your world that is open to LAN')
  .option('--config <file>', 'the settings file (default: lodewright.yml, if there is one)')
  .option('--data-dir <dir>', 'the data folder (default: .lodewright)')
  .option('--json', 'print JSON')
  .addHelpText('after', '\nExample:\n  lodewright doctor --server-dir /srv/minecraft')
  .action(async (flags: DoctorFlags) => {
    const { doctor } = await import('./doctor/doctor.ts');
    await doctor(flags);
  });

program
  .command('service')
  .summary('run one service')
  .description('Run one service, on the NATS and Postgres that NATS_URL and DATABASE_URL name.')
  .argument('<name>', 'gateway, agent-orchestrator, memory, prompt-vote or mc-connector')
  .addHelpText(
    'after',
    [
      '\nExample:',
      setVariableLine('NATS_URL', 'nats://127.0.0.1:4222'),
      setVariableLine('DATABASE_URL', 'postgres://127.0.0.1/lodewright'),
      'lodewright service memory',
    ].join('\n  '),
  )
  .action(async (name: string) => {
    const { runService } = await import('./service/run-service.ts');
    await runService(name);
  });

program
  .command('backup')
  .summary("write every service's data to a file")
  .description(
    "Write every service's data to a file, from DATABASE_URL and NATS_URL, or the data folder. Lodewright may be running.",
  )
  .argument('[file]', 'the file to write (default: lodewright-TIME.backup.gz)')
  .option('--force', 'replace the file if it exists')
  .option('--data-dir <dir>', 'the data folder (default: .lodewright)')
  .addHelpText('after', '\nExample:\n  lodewright backup monday.backup.gz')
  .action(async (file: string | undefined, flags: BackupFlags) => {
    const { backup } = await import('./backup/backup.ts');
    await backup(file, flags);
  });

program
  .command('restore')
  .summary('load a backup')
  .description('Load a backup into DATABASE_URL or the data folder, all of it or none. Stop Lodewright first.')
  .argument('<file>', 'a file that "lodewright backup" wrote')
  .option('--force', 'replace the data that the database has')
  .option('--keep-tokens', "keep the backup's tokens valid even if this database does not know them")
  .option('--data-dir <dir>', 'the data folder, which may be new (default: .lodewright)')
  .addHelpText('after', '\nExample:\n  lodewright restore monday.backup.gz --force')
  .action(async (file: string, flags: BackupFlags & { keepTokens?: boolean }) => {
    const { restore } = await import('./backup/restore.ts');
    await restore(file, flags);
  });

program
  .command('plan')
  .summary('work out how to craft an item')
  .description(
    'Work out how to craft an item, with no server. With no item, read {"item","count","have"} lines on standard input and print one JSON plan for each.',
  )
  .argument('[item...]', 'such as iron_pickaxe')
  .option('--count <n>', 'how many to end up holding (default: 1)')
  .option('--have <items>', 'what is at hand, such as oak_log=3,stick=2', (list, lists: string[] = []) => [
    ...lists,
    list,
  ])
  .option(
    '--recipes <path>',
    "a datapack, a jar or a server's folder (default: the game's recipes, from minecraft-data)",
  )
  .option('--with-vanilla', "lay the datapack over the game's recipes, instead of using its own alone")
  .option('--game-version <version>', 'such as 1.21.4 (default: the newest)')
  .option('--full', 'also make the tools and stations, and gather the fuel')
  .option('--json', 'print JSON')
  .addHelpText('after', '\nExample:\n  lodewright plan iron_pickaxe --have oak_log=2,raw_iron=3')
  .action(async (words: string[], flags: PlanFlags) => {
    const { planCommand } = await import('./crafting/plan-command.ts');
    await planCommand(words, flags);
  });

addSnapshotCommands(program);
addClientCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(printable(error instanceof Error ? error.message : String(error)));
  process.exitCode = error instanceof NotRunning ? EXIT.notRunning : EXIT.failed;
}
