import {
  assessForce,
  Failure,
  type InputOf,
  MAX_SCHEMATIC_BYTES,
  measureEdit,
  type OutputOf,
  SCHEMATIC_PART_BYTES,
  sendSchematicFile,
  sendSchematicPart,
  startBuild,
  weighCall,
  type Weight,
} from '@lodewright/contracts';
import { Bus, Handles, Identity, type Origin, Tool } from '@lodewright/service';
import { buildStructure, type BuildView, type Caller, type ToolInput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { Workspace } from './workspace.ts';

type Asker = Pick<Caller, 'serverId' | 'principal'>;

/** `build_structure` starts here, where `directories` are. The connector does the rest. */
@Injectable()
export class SchematicUploads {
  constructor(
    private readonly bus: Bus,
    private readonly workspace: Workspace,
    private readonly identity: Identity,
  ) {}

  @Tool(buildStructure)
  async build(input: ToolInput<typeof buildStructure>, caller: Caller): Promise<BuildView> {
    const { serverId, contextId, principal } = caller;
    const schematic = await this.sendFile(input.file, caller);
    return (await this.bus.request(startBuild, serverId, { contextId, principal, input, schematic })) as BuildView;
  }

  /** As `measureEdit`, for any tool and an input that the door has validated. */
  async measure(tool: string, input: unknown, asker: Asker): Promise<number | null> {
    const file = tool === buildStructure.name ? (input as ToolInput<typeof buildStructure>).file : undefined;
    const schematic = await this.sendFile(file, asker);
    return (await this.bus.request(measureEdit, asker.serverId, { tool, input, schematic })).blocks;
  }

  /** As `assessForce`, likewise. */
  async assessForce(tool: string, input: unknown, asker: Asker): Promise<OutputOf<typeof assessForce>> {
    const file = tool === buildStructure.name ? (input as ToolInput<typeof buildStructure>).file : undefined;
    const schematic = await this.sendFile(file, asker);
    return this.bus.request(assessForce, asker.serverId, { tool, input, schematic, principal: asker.principal });
  }

  /** As `weighCall`, likewise. */
  async weigh(tool: string, input: unknown, asker: Asker): Promise<Weight> {
    const file = tool === buildStructure.name ? (input as ToolInput<typeof buildStructure>).file : undefined;
    const schematic = await this.sendFile(file, asker);
    return this.bus.request(weighCall, asker.serverId, { tool, input, schematic, principal: asker.principal });
  }

  private async sendFile(file: string | undefined, { serverId, principal }: Asker): Promise<string | undefined> {
    if (file === undefined) return undefined;
    if (principal.toolsets?.includes('files') === false)
      throw new Failure('refused', 'A file needs the toolset files, which this run lacks. Give layers or shapes.');
    if (!this.identity.hasWorkspace) return (await this.bus.request(sendSchematicFile, serverId, { file })).id;
    return (await this.sendParts({ file }, { serverId })).id;
  }

  @Handles(sendSchematicFile)
  async sendParts({ file }: InputOf<typeof sendSchematicFile>, { serverId }: Origin): Promise<{ id: string }> {
    const bytes = await readSchematicFile(this.workspace.current().admit(file));
    const id = randomUUID();
    for (let index = 0; index * SCHEMATIC_PART_BYTES < bytes.length; index++) {
      const part = bytes.subarray(index * SCHEMATIC_PART_BYTES, (index + 1) * SCHEMATIC_PART_BYTES);
      await this.bus.request(sendSchematicPart, serverId, { id, index, base64: part.toString('base64') });
    }
    return { id };
  }
}

async function readSchematicFile(path: string): Promise<Buffer> {
  try {
    const stats = await stat(path);
    if (!stats.isFile() || stats.size === 0)
      throw new Failure('invalid_input', 'That is a folder or an empty file. Name a .schem file.');
    if (stats.size > MAX_SCHEMATIC_BYTES) throw new Failure('too_large', 'The file is over 16 MB. Save it in parts.');
    return await readFile(path);
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    if (code === 'ENOENT') throw new Failure('not_found', 'There is no such file. resolve_path finds one by its name.');
    throw new Failure('file_error', `The file cannot be read (${code}). Check its path and its permissions.`);
  }
}
