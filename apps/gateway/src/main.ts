import { nestLogger, SettingsStore, startService } from '@lodewright/service';
import { Module } from '@nestjs/common';
import { APP_FILTER, APP_GUARD, NestFactory } from '@nestjs/core';
import { ExpressAdapter, type NestExpressApplication } from '@nestjs/platform-express';
import type { RequestListener } from 'node:http';
import { DASHBOARD_PATH, sendDashboardFile } from './dashboard/dashboard-files.ts';
import { Database } from './database.ts';
import { EventStreams } from './events/event-streams.ts';
import { AccessGuard } from './http/access.guard.ts';
import { Access } from './http/access.ts';
import { ProblemFilter } from './http/problems.ts';
import { requestMiddleware } from './http/request-middleware.ts';
import { ToolCalls } from './http/tool-calls.ts';
import { MCP_PATH, McpEndpoint } from './mcp/mcp-endpoint.ts';
import { Consents } from './oauth/consents.ts';
import { OAuthClients } from './oauth/oauth-clients.ts';
import { OAuthRoutes } from './oauth/oauth-routes.ts';
import { ApprovalsController } from './rest/approvals.controller.ts';
import { BotController } from './rest/bot.controller.ts';
import { ChangesController } from './rest/changes.controller.ts';
import { ConsentsController } from './rest/consents.controller.ts';
import { EditsController } from './rest/edits.controller.ts';
import { ErrorsController } from './rest/errors.controller.ts';
import { MemoryController } from './rest/memory.controller.ts';
import { PlatformController } from './rest/platform.controller.ts';
import { RunsController } from './rest/runs.controller.ts';
import { SchematicsController } from './rest/schematics.controller.ts';
import { SelftestController } from './rest/selftest.controller.ts';
import { ServersController } from './rest/servers.controller.ts';
import { SignInController } from './rest/sign-in.controller.ts';
import { TerrainController } from './rest/terrain.controller.ts';
import { TokensController } from './rest/tokens.controller.ts';
import { ToolsController } from './rest/tools.controller.ts';
import { VoteController } from './rest/vote.controller.ts';
import { SignIns } from './tokens/sign-ins.ts';
import { EndedTokens } from './tokens/ended-tokens.ts';
import { TokensService } from './tokens/tokens.service.ts';

@Module({
  controllers: [
    ServersController,
    SelftestController,
    ToolsController,
    RunsController,
    EditsController,
    SchematicsController,
    ApprovalsController,
    ChangesController,
    ErrorsController,
    VoteController,
    BotController,
    MemoryController,
    TerrainController,
    TokensController,
    SignInController,
    ConsentsController,
    PlatformController,
  ],
  providers: [
    Database,
    TokensService,
    EndedTokens,
    SignIns,
    OAuthClients,
    Consents,
    OAuthRoutes,
    Access,
    ToolCalls,
    McpEndpoint,
    EventStreams,
    { provide: APP_GUARD, useClass: AccessGuard },
    { provide: APP_FILTER, useClass: ProblemFilter },
  ],
})
class GatewayModule {}

startService({
  name: 'gateway',
  module: GatewayModule,
  schema: 'lodewright_gateway',
  async http(root) {
    const options = { logger: nestLogger, bodyParser: false, abortOnError: false };
    const app = await NestFactory.create<NestExpressApplication>(root, new ExpressAdapter(), options);
    app.disable('x-powered-by');
    app.disable('etag');
    const oauth = app.get(OAuthRoutes);
    app.use(oauth.handle.bind(oauth));
    await app.init();
    const rest = app.getHttpAdapter().getInstance() as RequestListener;
    const mcp = app.get(McpEndpoint);
    return {
      app,
      // MCP is one route with its own protocol, and the hottest one, so it does not pass through Express.
      routes: requestMiddleware(app.get(SettingsStore), (request, response) => {
        if (MCP_PATH.test(request.url ?? '')) return mcp.handle(request, response);
        return (DASHBOARD_PATH.test(request.url ?? '') ? sendDashboardFile : rest)(request, response);
      }),
      drain: () => app.get(EventStreams).endAll(),
    };
  },
});
