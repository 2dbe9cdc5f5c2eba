import { log, type SettingsStore, traced, withRequestId } from '@lodewright/service';
import { randomUUID } from 'node:crypto';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { Histogram } from 'prom-client';
import { checkOrigin } from './origin-check.ts';
import { asFailure, sendProblem } from './problems.ts';

const httpSeconds = new Histogram({
  name: 'lodewright_http_request_seconds',
  help: 'HTTP requests that the gateway answered',
  labelNames: ['method', 'status'],
  buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
});

function allowPage(origin: string, response: ServerResponse): void {
  response.setHeader('vary', 'origin');
  response.setHeader('access-control-allow-origin', origin);
  response.setHeader('access-control-allow-methods', 'GET, POST, DELETE');
  response.setHeader(
    'access-control-allow-headers',
    'authorization, content-type, mcp-protocol-version, mcp-session-id, x-request-id',
  );
  response.setHeader('access-control-expose-headers', 'mcp-session-id, retry-after, www-authenticate, x-request-id');
}

/** What every request passes first: it gets an id and a log line, and its Host and Origin are checked. */
export function requestMiddleware(
  settings: SettingsStore,
  next: (request: IncomingMessage, response: ServerResponse) => unknown,
): RequestListener {
  return (request, response) => {
    const given = request.headers['x-request-id'];
    const requestId = typeof given === 'string' && /^[\w.-]{1,64}$/.test(given) ? given : randomUUID();
    const { method, headers } = request;
    const path = request.url?.split('?')[0]?.slice(0, 200);
    const stopTimer = httpSeconds.startTimer();
    response.setHeader('x-request-id', requestId);
    response.setHeader('x-content-type-options', 'nosniff');
    response.setHeader('cache-control', 'no-store');
    const closed = new Promise((resolve) => response.on('close', resolve)).then(() => {
      const status = response.statusCode;
      log.info({ requestId, method, path, status, ms: Math.round(stopTimer({ method, status }) * 1000) }, 'Answered');
    });
    const answer = async (): Promise<void> => {
      try {
        checkOrigin(headers.host, headers.origin, settings.current.gateway);
        if (headers.origin) allowPage(headers.origin, response);
        if (method === 'OPTIONS') response.writeHead(204).end();
        else await next(request, response);
      } catch (error) {
        sendProblem(response, asFailure(error));
      }
      await closed;
    };
    const attributes = { 'url.path': path ?? '', 'lodewright.request_id': requestId };
    const failure = (): string | undefined => (response.statusCode >= 500 ? String(response.statusCode) : undefined);
    const from = { traceparent: headers.traceparent?.toString(), tracestate: headers.tracestate?.toString() };
    void withRequestId(requestId, () => traced(method ?? 'HTTP', from, attributes, answer, failure));
  };
}
