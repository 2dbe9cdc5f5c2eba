import { context, propagation, ROOT_CONTEXT, SpanKind, SpanStatusCode, trace, type Tracer } from '@opentelemetry/api';
import { VERSION } from './identity.ts';

/** The W3C headers that carry a trace from one process to the next. */
export interface TraceHeaders {
  traceparent?: string;
  tracestate?: string;
}

let tracer: Tracer | undefined;

/** Exports spans over OTLP/HTTP if an endpoint is set. The returned function sends those that still wait. */
export async function startTraces(service: string): Promise<() => Promise<void>> {
  const { OTEL_EXPORTER_OTLP_ENDPOINT: endpoint, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: ownEndpoint } = process.env;
  if (!endpoint && !ownEndpoint) return () => Promise.resolve();
  const [{ BatchSpanProcessor, NodeTracerProvider }, { OTLPTraceExporter }, resources] = await Promise.all([
    import('@opentelemetry/sdk-trace-node'),
    import('@opentelemetry/exporter-trace-otlp-http'),
    import('@opentelemetry/resources'),
  ]);
  const provider = new NodeTracerProvider({
    resource: resources
      .resourceFromAttributes({
        'service.name': service,
        'service.namespace': 'lodewright',
        'service.version': VERSION,
      })
      .merge(resources.detectResources({ detectors: [resources.envDetector] })),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
  });
  provider.register();
  tracer = trace.getTracer('lodewright');
  return () => provider.shutdown().catch(() => undefined);
}

export function traceHeaders(): TraceHeaders | undefined {
  if (!tracer) return undefined;
  const headers = {};
  propagation.inject(context.active(), headers);
  return headers;
}

/** Runs work in a span that continues its sender's trace. A span holds names and a code, and never an input or a result. */
export function traced<Result>(
  name: string,
  from: TraceHeaders | undefined,
  attributes: Record<string, string>,
  work: () => Promise<Result>,
  failureOf: (result: Result) => string | undefined = () => undefined,
): Promise<Result> {
  if (!tracer) return work();
  const parent = propagation.extract(ROOT_CONTEXT, from ?? {});
  return tracer.startActiveSpan(name, { kind: SpanKind.SERVER, attributes }, parent, async (span) => {
    let failure: string | undefined = 'thrown';
    try {
      const result = await work();
      failure = failureOf(result);
      return result;
    } finally {
      if (failure) span.setStatus({ code: SpanStatusCode.ERROR, message: failure });
      span.end();
    }
  });
}
