import { Failure, plainWording, type SharedCode } from '@lodewright/contracts';
import { toFailure } from '@lodewright/service';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import { type ServerResponse, STATUS_CODES } from 'node:http';
import { z } from 'zod';

const STATUSES: Record<SharedCode, number> & Record<string, number> = {
  invalid_input: 400,
  unauthorized: 401,
  refused: 403,
  not_found: 404,
  unknown_session: 404,
  method_not_allowed: 405,
  busy: 409,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
  overloaded: 503,
  outcome_unknown: 504,
};

export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.number(),
  code: z.string(),
  detail: z.string().describe('The cause, and what to do next'),
  requestId: z.string().describe("Marks this request's lines in every service's log"),
});

/** Answers with an RFC 9457 problem. A code of a tool's own is 422: it ran, and failed. */
export function sendProblem(response: ServerResponse, failure: Failure, extra: object = {}): void {
  if (response.headersSent) return void response.destroy();
  const status = (Object.hasOwn(STATUSES, failure.code) ? STATUSES[failure.code] : undefined) ?? 422;
  if (status === 401 && !response.hasHeader('www-authenticate')) response.setHeader('www-authenticate', 'Bearer');
  if (failure.code === 'overloaded') response.setHeader('retry-after', 1);
  const problem = {
    type: 'about:blank',
    title: STATUS_CODES[status],
    status,
    code: failure.code,
    detail: plainWording(failure.message),
    requestId: response.getHeader('x-request-id'),
    ...extra,
  };
  response.writeHead(status, { 'content-type': 'application/problem+json' }).end(JSON.stringify(problem));
}

export function asFailure(error: unknown): Failure {
  const status = error instanceof HttpException ? error.getStatus() : (error as { status?: number } | null)?.status;
  if (status === 404)
    return new Failure('not_found', 'There is no such route, or not for this method. /docs lists them.');
  if (status === 400) return new Failure('invalid_input', 'The address is not well formed. Check its percent signs.');
  return toFailure(error);
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  catch(error: unknown, host: ArgumentsHost): void {
    sendProblem(host.switchToHttp().getResponse<ServerResponse>(), asFailure(error));
  }
}
