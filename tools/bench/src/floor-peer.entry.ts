// The far end of the bare HTTP and NATS round trips, in a process of its own as the services are.
import { connect, type ConnectionOptions } from '@nats-io/transport-node';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const [options] = (await once(process, 'message')) as [ConnectionOptions];
const nats = await connect(options);
nats.subscribe('floor', { callback: (_error, message) => void message.respond('{}') });
await nats.flush();

const server = createServer((request, response) => request.resume().on('end', () => response.end('{}')));
await once(server.listen(0, '127.0.0.1'), 'listening');
process.on('disconnect', () => process.exit(0));
process.send?.((server.address() as AddressInfo).port);
