import { settingsPath } from '@lodewright/config';
import { Identity, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Fence } from './path-guard.ts';

@Injectable()
export class Fences {
  constructor(
    private readonly settings: SettingsStore,
    private readonly identity: Identity,
  ) {}

  /** Made anew for each use, since both the settings and the links on disk can change. */
  current(): Fence {
    const { dataDir } = this.identity;
    return new Fence(this.settings.current.directories, [settingsPath(process.env), ...(dataDir ? [dataDir] : [])]);
  }
}
