// The connector's part of `lodewright doctor`. It prints its findings on the servers named as arguments, as JSON.
import { loadSettings } from '@lodewright/config';
import { setDefaultResultOrder } from 'node:dns';
import { examineServer } from './examine-server.ts';

setDefaultResultOrder('ipv4first');
const servers = Object.entries(loadSettings(process.env).servers).filter(([id]) => process.argv.slice(2).includes(id));
const findings = await Promise.all(
  servers.map(async ([server, settings]) => (await examineServer(settings)).map((found) => ({ ...found, server }))),
);
console.log(JSON.stringify(findings.flat()));
