import { callTool, Failure, type Page, pageOf } from '@lodewright/contracts';
import { SettingsStore } from '@lodewright/service';
import { jsonSchemasOf, needsRcon, toolsFor } from '@lodewright/tools';
import { Controller, Res } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import { Access } from '../http/access.ts';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';
import { sendProblem } from '../http/problems.ts';
import { disconnectSignal, ToolCalls } from '../http/tool-calls.ts';

const anyObject = z.record(z.string(), z.unknown());

const toolSchema = z.object({
  name: z.string(),
  description: z.string(),
  toolset: z.string(),
  effect: z.enum(['read', 'write', 'privileged']),
  inputSchema: anyObject,
  outputSchema: anyObject,
});

const callQuery = z.strictObject({
  reveal: z.stringbool().default(false).describe('Also give the text behind each tag, as `texts`'),
});

@Controller()
export class ToolsController {
  constructor(
    private readonly access: Access,
    private readonly calls: ToolCalls,
    private readonly settings: SettingsStore,
  ) {}

  @Endpoint('GET /v1/tools', {
    role: 'viewer',
    summary: 'List the tools that this token may call',
    returns: pageOf(toolSchema),
  })
  listTools(@TheCall() { bearer }: Call): Page<z.infer<typeof toolSchema>> {
    const hasRcon = this.access.serversOf(bearer).some((id) => this.settings.current.servers[id]?.rcon.enabled);
    const items = toolsFor(bearer.principal, null)
      .filter((tool) => hasRcon || !needsRcon(tool))
      .map((tool) => {
        const { name, description, toolset, effect } = tool;
        const { input, output } = jsonSchemasOf(tool);
        return { name, description, toolset, effect, inputSchema: input, outputSchema: output };
      });
    return { items, next: null };
  }

  // The door decides which tools a role may call, so that its refusals are audited.
  @Endpoint('POST /v1/servers/{server}/tools/{name}', {
    role: 'viewer',
    summary: 'Call a tool',
    query: callQuery,
    body: z.unknown(),
    returns: callTool.output.omit({ error: true }),
  })
  async callTool(@TheCall() call: Call<z.ZodUnknown, typeof callQuery>, @Res() response: Response): Promise<void> {
    const request = { principal: call.bearer.principal, tool: call.name, input: call.body, reveal: call.query.reveal };
    const { result, error, texts } = await this.calls.send(call.server, request, {
      signal: disconnectSignal(response),
    });
    if (error) sendProblem(response, new Failure(error.code, error.message), { texts });
    else response.json({ result, texts });
  }
}
