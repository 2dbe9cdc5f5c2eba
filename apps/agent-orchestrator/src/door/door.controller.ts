import {
  callTool,
  closeSession,
  describeSession,
  type InputOf,
  openSession,
  type OutputOf,
} from '@lodewright/contracts';
import { Handles, type Origin } from '@lodewright/service';
import { Controller } from '@nestjs/common';
import { Approvals } from './approvals/approvals.ts';
import { Contexts } from './contexts/contexts.ts';
import { Door } from './door.ts';
import { HiddenTexts } from './hidden-text/hidden-texts.ts';

@Controller()
export class DoorController {
  constructor(
    private readonly door: Door,
    private readonly contexts: Contexts,
    private readonly texts: HiddenTexts,
    private readonly approvals: Approvals,
  ) {}

  @Handles(openSession)
  async open(request: InputOf<typeof openSession>, { serverId }: Origin): Promise<OutputOf<typeof openSession>> {
    const { lasting, ...asked } = request;
    const opening = { kind: 'mcp', serverId, ...asked } as const;
    return { sessionId: (await (lasting ? this.contexts.resume(opening) : this.contexts.open(opening))).id };
  }

  @Handles(describeSession)
  async describe(
    request: InputOf<typeof describeSession>,
    { serverId }: Origin,
  ): Promise<OutputOf<typeof describeSession>> {
    const { tools } = await this.contexts.session(request.sessionId, request.principal, serverId);
    return { tools: tools.map((tool) => tool.name) };
  }

  @Handles(closeSession)
  async close(request: InputOf<typeof closeSession>, { serverId }: Origin): Promise<OutputOf<typeof closeSession>> {
    const { id } = await this.contexts.session(request.sessionId, request.principal, serverId);
    await this.contexts.close(id);
    await this.approvals.withdraw(id, 'taint');
    return {};
  }

  @Handles(callTool)
  async call(request: InputOf<typeof callTool>, { serverId, signal }: Origin): Promise<OutputOf<typeof callTool>> {
    const { sessionId, principal } = request;
    const answerBy = Date.now() + callTool.timeoutMs - 1_000;
    const context = sessionId
      ? await this.contexts.session(sessionId, principal, serverId)
      : await this.contexts.open({ kind: 'rest', serverId, principal });
    const outcome = await this.door.call(context, request.tool, request.input, signal, { answerBy });
    if (!request.reveal) return outcome;
    return { ...outcome, texts: await this.texts.lookUp(context.id, JSON.stringify(outcome)) };
  }
}
