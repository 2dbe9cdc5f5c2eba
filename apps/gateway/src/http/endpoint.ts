import { createParamDecorator, type ExecutionContext, HttpCode, RequestMapping, RequestMethod } from '@nestjs/common';
import type { Request } from 'express';
import type { z } from 'zod';
import type { Bearer, Role } from '../tokens/bearer.ts';

type Method = 'GET' | 'POST' | 'DELETE';

export interface EndpointSpec {
  summary: string;
  /** The least role that may call it. */
  role: Role | 'anyone';
  /** It reaches every server, so a token that is limited to some may not call it. */
  allServers?: boolean;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** The media type of a body that is no JSON. The handler reads it. */
  upload?: string;
  status?: number;
  /** The schema of its JSON, or the media type of anything else. */
  returns: z.ZodType | string;
}

export interface DeclaredEndpoint extends EndpointSpec {
  method: Method;
  path: string;
  operationId: string;
}

/** A request after `AccessGuard` has checked and parsed it. */
export interface Call<Body extends z.ZodType = never, Query extends z.ZodType = never> {
  bearer: Bearer;
  /** `{server}` in the path: one that exists and that the token may use. */
  server: string;
  /** `{id}` in the path: a UUID. */
  id: string;
  /** `{name}` in the path. */
  name: string;
  query: z.output<Query>;
  body: z.output<Body>;
}

export type CheckedRequest = Request & { call?: Call<z.ZodType, z.ZodType> };

/** By handler. The guard and the OpenAPI document both read this, so neither can miss a route. */
export const ENDPOINTS = new Map<unknown, DeclaredEndpoint>();

/** Declares a route once: its method and path, who may call it, and its schemas. */
export function Endpoint(route: `${Method} /${string}`, spec: EndpointSpec): MethodDecorator {
  const [method, path] = route.split(' ') as [Method, string];
  return (target, key, descriptor) => {
    ENDPOINTS.set(descriptor.value, { ...spec, method, path, operationId: String(key) });
    RequestMapping({ method: RequestMethod[method], path: path.replace(/\{(\w+)\}/g, ':$1') })(target, key, descriptor);
    HttpCode(spec.status ?? 200)(target, key, descriptor);
  };
}

export const TheCall = createParamDecorator(
  (_data: unknown, context: ExecutionContext) => context.switchToHttp().getRequest<CheckedRequest>().call,
);
