import { nothing } from '@lodewright/contracts';
import { VERSION } from '@lodewright/service';
import { Controller, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import type { z } from 'zod';
import { Access } from '../http/access.ts';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';
import { SignIns } from '../tokens/sign-ins.ts';
import { codeSchema, linkSchema, meSchema, signInSchema } from '../tokens/token-schemas.ts';

@Controller()
export class SignInController {
  constructor(
    private readonly access: Access,
    private readonly signIns: SignIns,
  ) {}

  @Endpoint('GET /v1/me', { role: 'viewer', summary: 'Show whose token this is', returns: meSchema })
  getMe(@TheCall() { bearer }: Call): z.output<typeof meSchema> {
    const { name, role } = bearer.principal;
    const servers = this.access.serversOf(bearer);
    return { id: bearer.tokenId, name, role, servers, allServers: bearer.servers === null, version: VERSION };
  }

  @Endpoint('POST /v1/sign-in/links', {
    role: 'viewer',
    summary: 'Make a link that signs one browser in to the dashboard as this token',
    status: 201,
    returns: linkSchema,
  })
  createSignInLink(@TheCall() { bearer }: Call): Promise<z.output<typeof linkSchema>> {
    return this.signIns.newLink(bearer);
  }

  @Endpoint('POST /v1/sign-in', {
    role: 'anyone',
    summary: "Swap a link's code for a sign-in",
    body: codeSchema,
    returns: signInSchema,
  })
  async signIn(
    @Req() request: Request,
    @Res({ passthrough: true }) response: Response,
  ): Promise<z.output<typeof signInSchema>> {
    return this.signIns.redeem((await this.access.anonymousBody(request, response, codeSchema)).code);
  }

  @Endpoint('POST /v1/sign-out', { role: 'viewer', summary: 'End this sign-in', returns: nothing })
  async signOut(@TheCall() { bearer }: Call): Promise<object> {
    await this.signIns.end(bearer);
    return {};
  }
}
