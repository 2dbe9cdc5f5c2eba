import { type Finding, ok, type Settings, snapshotFolderOf, warning } from '@lodewright/config';
import { layoutOf, SnapshotStore } from '@lodewright/world';
import { NO_PLACE, scheduleOf } from '../admin/snapshots/schedule.ts';
import { readServerProperties } from '../server/folder/server-properties.ts';

/** Whether the schedule is on, and why. */
export async function examineSnapshots(settings: Settings, serverId: string, dataDir?: string): Promise<Finding[]> {
  if (settings.servers[serverId]?.rcon.enabled === false) return [];
  const directory = settings.servers[serverId]?.directory;
  if (directory === undefined)
    return [warning('snapshots', 'The schedule is off: with no folder, the world cannot be read.')];
  const folder = snapshotFolderOf(settings.snapshots, dataDir, serverId);
  if (folder === undefined) return [warning('snapshots', NO_PLACE)];
  // Another finding tells what is wrong with that file.
  const properties = await readServerProperties(directory).catch(() => undefined);
  if (!properties) return [];
  try {
    const layout = await layoutOf(directory, properties.levelName);
    const { fits, text } = await scheduleOf(settings.snapshots, layout, new SnapshotStore(folder));
    return [(fits ? ok : warning)('snapshots', text)];
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return [
      warning('snapshots', code ? `The world or ${folder} cannot be read (${code}). Let Lodewright's user.` : message),
    ];
  }
}
