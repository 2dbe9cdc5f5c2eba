import {
  auditQuerySchema,
  listAudit,
  listUsage,
  listUsageDays,
  type OutputOf,
  PLATFORM,
  reloadSettings,
  usageDaysQuerySchema,
  usageQuerySchema,
} from '@lodewright/contracts';
import { Bus, sendMetrics } from '@lodewright/service';
import { Controller, Header, Res } from '@nestjs/common';
import type { Response } from 'express';
import { type Call, Endpoint, ENDPOINTS, TheCall } from '../http/endpoint.ts';
import { recordFor } from '../http/redaction.ts';
import { docsPage } from './docs-page.ts';
import { openApiDocument } from './openapi.ts';

@Controller()
export class PlatformController {
  private document: object | undefined;

  constructor(private readonly bus: Bus) {}

  @Endpoint('GET /v1/audit', {
    role: 'viewer',
    summary: 'List tool calls, newest first',
    query: auditQuerySchema,
    returns: listAudit.output,
  })
  async listAudit(
    @TheCall() { bearer, query }: Call<never, typeof auditQuerySchema>,
  ): Promise<OutputOf<typeof listAudit>> {
    const { items, next } = await this.bus.request(listAudit, PLATFORM, { ...query, servers: bearer.servers });
    return { items: items.map((record) => recordFor(bearer, record)), next };
  }

  @Endpoint('GET /v1/usage', {
    role: 'viewer',
    summary: 'List tokens used by day, player and model',
    query: usageQuerySchema,
    returns: listUsage.output,
  })
  listUsage(@TheCall() { bearer, query }: Call<never, typeof usageQuerySchema>): Promise<OutputOf<typeof listUsage>> {
    return this.bus.request(listUsage, PLATFORM, { ...query, servers: bearer.servers });
  }

  @Endpoint('GET /v1/usage/days', {
    role: 'viewer',
    summary: "List each day's total of tokens, oldest first",
    query: usageDaysQuerySchema,
    returns: listUsageDays.output,
  })
  listUsageDays(
    @TheCall() { bearer, query }: Call<never, typeof usageDaysQuerySchema>,
  ): Promise<OutputOf<typeof listUsageDays>> {
    return this.bus.request(listUsageDays, PLATFORM, { ...query, servers: bearer.servers });
  }

  @Endpoint('POST /v1/config/reload', {
    role: 'admin',
    allServers: true,
    summary: 'Apply the settings file to every service',
    returns: reloadSettings.output,
  })
  reloadSettings(): Promise<OutputOf<typeof reloadSettings>> {
    return this.bus.request(reloadSettings, PLATFORM, {});
  }

  @Endpoint('GET /metrics', {
    role: 'viewer',
    allServers: true,
    summary: "The gateway's Prometheus metrics",
    returns: 'text/plain',
  })
  getMetrics(@Res() response: Response): Promise<void> {
    return sendMetrics(response);
  }

  @Endpoint('GET /openapi.json', { role: 'anyone', summary: 'This API as OpenAPI 3.1', returns: 'application/json' })
  getOpenApi(): object {
    return (this.document ??= openApiDocument([...ENDPOINTS.values()]));
  }

  @Endpoint('GET /docs', { role: 'anyone', summary: 'This API as a web page', returns: 'text/html' })
  @Header('content-security-policy', "default-src 'none'; style-src 'unsafe-inline'")
  getDocs(): string {
    return docsPage([...ENDPOINTS.values()]);
  }
}
