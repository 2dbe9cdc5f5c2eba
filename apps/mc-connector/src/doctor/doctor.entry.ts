// The connector's part of `lodewright doctor`. It prints its findings on the servers named as arguments, as JSON.
import { loadSettings } from '@lodewright/config';
import { setDefaultResultOrder } from 'node:dns';
import { examineServer } from './examine-server.ts';
import { examineSnapshots } from './examine-snapshots.ts';

setDefaultResultOrder('ipv4first');
const all = loadSettings(process.env);
const servers = Object.entries(all.servers).filter(([id]) => process.argv.slice(2).includes(id));
const findings = await Promise.all(
  servers.map(async ([server, settings]) => {
    const parts = [examineServer(settings), examineSnapshots(all, server, process.env.LODEWRIGHT_DATA_DIR)];
    return (await Promise.all(parts)).flat().map((found) => ({ ...found, server }));
  }),
);
console.log(JSON.stringify(findings.flat()));
