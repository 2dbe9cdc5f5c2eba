import {
  connectorLeaving,
  parseInput,
  callAbandoned,
  type RequestContract,
  subjectOf,
  TRAFFIC,
} from '@lodewright/contracts';
import { type Caller, toolContract, TOOLS } from '@lodewright/tools';
import type { ConnectionOptions, Subscription } from '@nats-io/transport-node';
import { type NatsContext, ServerNats } from '@nestjs/microservices';
import { setTimeout as sleep } from 'node:timers/promises';
import { Histogram } from 'prom-client';
import { Observable } from 'rxjs';
import { retryForever, toFailure } from '../failures.ts';
import type { Identity } from '../identity.ts';
import { log, withRequestId } from '../log.ts';
import { traced } from '../traces.ts';
import type { Bus } from './bus.ts';
import { checkSize, type Envelope, type Origin, originOf, type Reply, STILL_WORKING } from './envelope.ts';
import { consumeEvents } from './events.ts';
import type { Handlers } from './handlers.ts';
import { OpenCalls } from './open-calls.ts';

const GRACE_MS = 5_000;

const requestSeconds = new Histogram({
  name: 'lodewright_nats_request_seconds',
  help: 'Requests that this service answered over NATS',
  labelNames: ['request', 'code'],
  buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
});

/** Nest's own stop unsubscribes, which drops the requests that NATS has already sent this way. A drain answers them. */
class DrainingServer extends ServerNats {
  override async close(): Promise<void> {
    const { subscriptions } = this as unknown as { subscriptions: Subscription[] };
    await Promise.race([Promise.allSettled(subscriptions.map((each) => each.drain())), sleep(1_000)]);
    await sleep(10);
    await super.close();
  }
}

type Answer = (input: unknown, origin: Origin) => unknown;

async function answerRequest(contract: RequestContract, answer: Answer, body: unknown, origin: Origin): Promise<Reply> {
  const stopClock = requestSeconds.startTimer({ request: contract.name });
  let reply: Reply;
  try {
    reply = { value: await answer(parseInput(contract.input, body), origin) };
    checkSize(reply, 'The answer');
  } catch (error) {
    reply = { failure: toFailure(error).toJSON() };
  }
  const code = reply.failure?.code ?? 'ok';
  const ms = Math.round(stopClock({ code }) * 1000);
  log.info({ request: contract.name, server: origin.serverId, code, ms }, 'Answered');
  return reply;
}

function withSignsOfLife(reply: Promise<Reply>): Observable<Reply | typeof STILL_WORKING> {
  return new Observable((caller) => {
    const timer = setInterval(() => caller.next(STILL_WORKING), 1_000);
    void reply.then((ready) => {
      caller.next(ready);
      caller.complete();
    });
    return () => clearInterval(timer);
  });
}

/** Subscribes every handler of this service. The returned function stops taking work, and waits for what is under way. */
export async function serve(
  handlers: Handlers,
  bus: Bus,
  identity: Identity,
  options: ConnectionOptions,
): Promise<() => Promise<void>> {
  const scope = identity.serverId ?? '*';
  const server = new DrainingServer({
    ...options,
    queue: identity.service,
    gracefulShutdown: true,
    gracePeriod: GRACE_MS,
  });
  const stops: (() => unknown)[] = [() => server.close()];
  const calls = new OpenCalls();

  const addRequest = (contract: RequestContract, answer: Answer): void =>
    server.addHandler(
      subjectOf(contract, scope),
      ({ requestId, trace, abandonable, body }: Envelope, context?: NatsContext) => {
        const subject = context?.getSubject() ?? '';
        const origin = originOf(subject);
        // A JetStream consumer can be pointed at any subject, but what it delivers keeps its own.
        if (subject !== subjectOf(contract, origin.serverId)) return Promise.resolve(undefined);
        const work = (): Promise<Reply> =>
          withRequestId(requestId, () =>
            calls.run(abandonable, (signal) => answerRequest(contract, answer, body, { ...origin, signal })),
          );
        const attributes = { 'lodewright.server': origin.serverId, 'lodewright.request_id': requestId };
        return Promise.resolve(
          withSignsOfLife(traced(contract.name, trace, attributes, work, ({ failure }) => failure?.code)),
        );
      },
    );

  const tools = handlers.tools();
  const unhandled = TOOLS.filter((tool) => tool.service === identity.service && !tools.some((t) => t.handled === tool));
  if (unhandled.length > 0) throw new Error(`No handler for ${unhandled.map((tool) => tool.name).join(', ')}`);
  const canAnswer = ({ needsWorkspace }: RequestContract): boolean => identity.hasWorkspace || !needsWorkspace;
  for (const { handled, call } of tools) {
    const contract = toolContract(handled);
    // The door calls its own service's tools directly, so those have no subject, unless some replicas lack their files.
    if (!canAnswer(contract) || (identity.service === 'agent-orchestrator' && !contract.needsWorkspace)) continue;
    addRequest(contract, (body, origin) => {
      const { caller, input } = body as { caller: Omit<Caller, 'serverId'>; input: unknown };
      return call(input, { ...caller, ...origin });
    });
  }

  for (const { handled, call } of handlers.contracts()) {
    if (handled.kind === 'request' && !canAnswer(handled)) continue;
    if (handled.kind === 'request') addRequest(handled, call);
    else if (handled.kind === 'news') stops.push(bus.listen(handled, scope, call));
    else stops.push(await consumeEvents(bus, identity, handled, call));
  }

  if (TRAFFIC[identity.service].hears.includes(connectorLeaving))
    bus.listen(connectorLeaving, '*', (_, { serverId }) => bus.awaitSuccessor(serverId));
  if (TRAFFIC[identity.service].hears.includes(callAbandoned))
    bus.listen(callAbandoned, scope, ({ id }) => calls.abandon(id));

  await retryForever(
    'listen on NATS',
    () =>
      new Promise<void>(
        (resolve, reject) => void server.listen((error) => (error instanceof Error ? reject(error) : resolve())),
      ),
  );
  await Promise.all([server.unwrap<{ flush(): Promise<void> }>().flush(), bus.flush()]);
  return async () => {
    if (identity.serverId && bus.connected) {
      bus.announce(connectorLeaving, identity.serverId, {});
      await bus.flush();
    }
    await Promise.all(stops.map((stop) => Promise.resolve(stop())));
  };
}
