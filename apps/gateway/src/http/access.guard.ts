import { Failure, parseInput } from '@lodewright/contracts';
import { type CanActivate, type ExecutionContext, Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import { requireAllServers, requireRole } from '../tokens/bearer.ts';
import { Access } from './access.ts';
import { type CheckedRequest, ENDPOINTS } from './endpoint.ts';

/** Checks every REST request against its `@Endpoint`. A body is read only after its sender is known. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(private readonly access: Access) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const endpoint = ENDPOINTS.get(context.getHandler());
    if (!endpoint) throw new Error(`${context.getHandler().name} has no @Endpoint`);
    if (endpoint.role === 'anyone') return true;

    const request = context.switchToHttp().getRequest<CheckedRequest>();
    const bearer = await this.access.identify(request, context.switchToHttp().getResponse<Response>());
    if (bearer.isGranted) throw new Failure('refused', 'A token from OAuth opens /mcp alone. Create one for REST.');
    requireRole(bearer, endpoint.role);
    if (endpoint.allServers) requireAllServers(bearer);
    const { server, id, name } = request.params as Record<string, string | undefined>;
    if (id !== undefined && !z.uuid().safeParse(id).success)
      throw new Failure('not_found', 'Nothing has that id: ids are UUIDs.');
    request.call = {
      bearer,
      server: server === undefined ? '' : this.access.server(bearer, server),
      id: id ?? '',
      name: name ?? '',
      query: endpoint.query && parseInput(endpoint.query, request.query),
      body: endpoint.body && parseInput(endpoint.body, await this.access.body(request)),
    };
    return true;
  }
}
