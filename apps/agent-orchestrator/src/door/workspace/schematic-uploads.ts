import {
  Failure,
  type InputOf,
  MAX_SCHEMATIC_BYTES,
  plainWording,
  sendInParts,
  sendSchematicFile,
  sendSchematicPart,
} from '@lodewright/contracts';
import { Bus, Handles, Identity, type Origin, SettingsStore, toFailure } from '@lodewright/service';
import type { Caller } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { Workspace } from './workspace.ts';

type Asker = Pick<Caller, 'serverId' | 'principal'>;

/** The connector cannot read `directories`, so a schematic's file is sent to it ahead of the request that uses it. */
@Injectable()
export class SchematicUploads {
  constructor(
    private readonly bus: Bus,
    private readonly workspace: Workspace,
    private readonly identity: Identity,
    private readonly settings: SettingsStore,
  ) {}

  /** Returns the id under which the connector has the file. With none, it looks in its own schematics folder. */
  async send(given: string | undefined, { serverId, principal }: Asker): Promise<string | undefined> {
    if (given === undefined) return undefined;
    const file = plainWording(given);
    const mayBeInFolder = !/[/\\]/.test(file.replace(/^schematics[/\\]/, ''));
    const hasFiles = principal.role !== 'companion' && principal.toolsets?.includes('files') !== false;
    if (mayBeInFolder && (!hasFiles || this.settings.current.directories.length === 0)) return undefined;
    if (!hasFiles)
      throw new Failure(
        'refused',
        'A path needs the toolset files, which this run lacks. list_schematics shows what it can use.',
      );
    try {
      if (!this.identity.hasWorkspace) return (await this.bus.request(sendSchematicFile, serverId, { file })).id;
      return (await this.sendParts({ file }, { serverId })).id;
    } catch (error) {
      if (mayBeInFolder && ['not_found', 'refused'].includes(toFailure(error).code)) return undefined;
      throw error;
    }
  }

  @Handles(sendSchematicFile)
  async sendParts({ file }: InputOf<typeof sendSchematicFile>, { serverId }: Origin): Promise<{ id: string }> {
    const bytes = await readSchematicFile(this.workspace.current().admit(file));
    const id = randomUUID();
    await sendInParts(id, bytes, (part) => this.bus.request(sendSchematicPart, serverId, part));
    return { id };
  }
}

async function readSchematicFile(path: string): Promise<Buffer> {
  try {
    const stats = await stat(path);
    if (!stats.isFile() || stats.size === 0)
      throw new Failure('invalid_input', 'That is a folder or an empty file. Name a schematic.');
    if (stats.size > MAX_SCHEMATIC_BYTES) throw new Failure('too_large', 'The file is over 16 MB. Save it in parts.');
    return await readFile(path);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    if (code === 'ENOENT') throw new Failure('not_found', 'There is no such file. resolve_path finds one by its name.');
    throw new Failure('file_error', `The file cannot be read (${code}). Check its path and its permissions.`);
  }
}
