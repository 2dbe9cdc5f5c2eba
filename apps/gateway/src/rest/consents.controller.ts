import { Controller } from '@nestjs/common';
import type { z } from 'zod';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';
import { consentSchema, grantSchema, redirectSchema } from '../oauth/consent-schemas.ts';
import { Consents } from '../oauth/consents.ts';

const admin = { role: 'admin', allServers: true } as const;

@Controller()
export class ConsentsController {
  constructor(private readonly consents: Consents) {}

  @Endpoint('GET /v1/consents/{id}', { ...admin, summary: 'Show which OAuth client asks', returns: consentSchema })
  getConsent(@TheCall() { id }: Call): Promise<z.output<typeof consentSchema>> {
    return this.consents.view(id);
  }

  @Endpoint('POST /v1/consents/{id}/approve', {
    ...admin,
    summary: 'Let an OAuth client have a token for MCP',
    body: grantSchema,
    returns: redirectSchema,
  })
  async approveConsent(
    @TheCall() { id, bearer, body }: Call<typeof grantSchema>,
  ): Promise<z.output<typeof redirectSchema>> {
    return { redirect: await this.consents.approve(id, bearer, body) };
  }

  @Endpoint('POST /v1/consents/{id}/deny', { ...admin, summary: 'Turn an OAuth client away', returns: redirectSchema })
  async denyConsent(@TheCall() { id }: Call): Promise<z.output<typeof redirectSchema>> {
    return { redirect: await this.consents.deny(id) };
  }
}
