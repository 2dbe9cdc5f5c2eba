import { settingsPath } from '@lodewright/config';
import { Identity, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { PathGuard } from './path-guard.ts';

@Injectable()
export class Workspace {
  constructor(
    private readonly settings: SettingsStore,
    private readonly identity: Identity,
  ) {}

  /** Made anew for each use, since both the settings and the links on disk can change. */
  current(): PathGuard {
    const { dataDir } = this.identity;
    return new PathGuard(this.settings.current.directories, [settingsPath(process.env), ...(dataDir ? [dataDir] : [])]);
  }
}
