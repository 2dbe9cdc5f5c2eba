import type { Command } from 'commander';
import type { SnapshotFlags } from './snapshots.ts';

/** They read the snapshots' folder themselves, so they work when nothing else does. */
export function addSnapshotCommands(program: Command): void {
  const group = program
    .command('snapshot')
    .summary("list, verify or write out the world's snapshots")
    .description("List, verify or write out the world's snapshots. Lodewright need not be running.")
    .addHelpText('after', '\nExample:\n  lodewright snapshot list');
  const command = (name: string, description: string, example: string): Command =>
    group
      .command(name)
      .description(description)
      .option('--server <id>', 'the server (default: the only one, or "default")')
      .option('--config <file>', 'the settings file (default: lodewright.yml, if there is one)')
      .option('--data-dir <dir>', 'the data folder (default: .lodewright)')
      .addHelpText('after', `\nExample:\n  lodewright snapshot ${example}`);
  const load = (): Promise<typeof import('./snapshots.ts')> => import('./snapshots.ts');

  command('list', 'List the snapshots, newest first.', 'list')
    .option('--json', 'print JSON')
    .action(async (flags: SnapshotFlags) => (await load()).list(flags));

  command('verify', 'Read a snapshot, and check every part of it against its hash.', 'verify latest')
    .argument('[id]', 'an id or its start, a label, or "latest" (default: all)')
    .action(async (id: string | undefined, flags: SnapshotFlags) => (await load()).verify(id, flags));

  command('export', 'Write a snapshot out as a world folder that the game opens.', 'export latest restored')
    .argument('<id>', 'an id or its start, a label, or "latest"')
    .argument('<folder>', 'a new or empty folder')
    .action(async (id: string, folder: string, flags: SnapshotFlags) => (await load()).writeOut(id, folder, flags));
}
