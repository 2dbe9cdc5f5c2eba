import {
  deleteSchematic,
  describeSchematic,
  drawSchematic,
  Failure,
  listSchematicFiles,
  MAX_SCHEMATIC_BYTES,
  nothing,
  type Page,
  readSchematicPart,
  SCHEMATIC_PART_BYTES,
  type SchematicDetails,
  type SchematicFile,
  schematicQuerySchema,
  schematicSchema,
  sendInParts,
  sendSchematicPart,
  storeSchematic,
  uploadQuerySchema,
} from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Controller, Req, StreamableFile } from '@nestjs/common';
import type { Request } from 'express';
import { randomUUID } from 'node:crypto';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';
import { readBytes } from '../http/json-body.ts';

const BYTES = 'application/octet-stream';

@Controller()
export class SchematicsController {
  constructor(private readonly bus: Bus) {}

  @Endpoint('GET /v1/servers/{server}/schematics', {
    role: 'viewer',
    summary: 'List the schematics folder, by name',
    query: schematicQuerySchema,
    returns: listSchematicFiles.output,
  })
  listSchematics(@TheCall() { server, query }: Call<never, typeof schematicQuerySchema>): Promise<Page<SchematicFile>> {
    return this.bus.request(listSchematicFiles, server, query);
  }

  @Endpoint('POST /v1/servers/{server}/schematics/{name}', {
    role: 'operator',
    summary: 'Upload a schematic. The body is the file itself.',
    query: uploadQuerySchema,
    upload: BYTES,
    status: 201,
    returns: storeSchematic.output,
  })
  async uploadSchematic(
    @TheCall() { server, name, query }: Call<never, typeof uploadQuerySchema>,
    @Req() request: Request,
  ): Promise<SchematicFile> {
    if (request.is('multipart'))
      throw new Failure('invalid_input', 'Send the file as the body, and not in a form: curl --data-binary @FILE.');
    const bytes = await readBytes(request, MAX_SCHEMATIC_BYTES, 'Save the schematic in parts.');
    if (bytes.length === 0)
      throw new Failure('invalid_input', 'The body is empty. Send the file: curl --data-binary @FILE.');
    const id = randomUUID();
    await sendInParts(id, bytes, (part) => this.bus.request(sendSchematicPart, server, part));
    return this.bus.request(storeSchematic, server, { id, name, ...query });
  }

  @Endpoint('GET /v1/servers/{server}/schematics/{name}', {
    role: 'viewer',
    summary: "Show a schematic's size and materials, and what this server would leave out",
    returns: schematicSchema,
  })
  getSchematic(@TheCall() { server, name }: Call): Promise<SchematicDetails> {
    return this.bus.request(describeSchematic, server, { name });
  }

  @Endpoint('GET /v1/servers/{server}/schematics/{name}/picture', {
    role: 'viewer',
    summary: 'Draw a schematic, as a PNG in base64',
    returns: drawSchematic.output,
  })
  getSchematicPicture(@TheCall() { server, name }: Call): Promise<{ png: string }> {
    return this.bus.request(drawSchematic, server, { name });
  }

  @Endpoint('GET /v1/servers/{server}/schematics/{name}/file', {
    role: 'operator',
    summary: 'Download a schematic',
    returns: BYTES,
  })
  async downloadSchematic(@TheCall() { server, name }: Call): Promise<StreamableFile> {
    const { file, base64 } = await this.bus.request(readSchematicPart, server, { name, index: 0 });
    const parts = [Buffer.from(base64, 'base64')];
    while (parts.length * SCHEMATIC_PART_BYTES < file.bytes) {
      const part = await this.bus.request(readSchematicPart, server, { name, index: parts.length });
      if (part.file.modifiedAt !== file.modifiedAt)
        throw new Failure('conflict', 'The file changed meanwhile. Ask again.');
      parts.push(Buffer.from(part.base64, 'base64'));
    }
    return new StreamableFile(Buffer.concat(parts), { type: BYTES, disposition: 'attachment' });
  }

  @Endpoint('DELETE /v1/servers/{server}/schematics/{name}', {
    role: 'operator',
    summary: 'Delete a schematic',
    returns: nothing,
  })
  deleteSchematic(@TheCall() { server, name }: Call): Promise<object> {
    return this.bus.request(deleteSchematic, server, { name });
  }
}
