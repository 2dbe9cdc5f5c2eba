// These files are written from the contracts and the settings. Update them with: npm test -- references --update
import { NATS_PINGS, natsUser, natsUsers, SERVICE_NAMES } from '@lodewright/contracts';
import { expect, it } from 'vitest';
import { valuesSchema } from './rig/deploy/values-schema.ts';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;
const DEPLOY = '../../../deploy';

it("keeps the chart's NATS users current", async () => {
  const permissions = Object.fromEntries(
    SERVICE_NAMES.map((name) => [name, natsUser(name, name === 'mc-connector' ? 'SERVER_ID' : null).permissions]),
  );
  await expect(json({ pings: NATS_PINGS, permissions })).toMatchFileSnapshot(
    `${DEPLOY}/helm/lodewright/files/nats-users.json`,
  );
});

it("keeps Compose's NATS users current", async () => {
  const users = natsUsers(['default']).map(({ user, permissions }) => ({
    user,
    password: `$NATS_PASSWORD_${user.toUpperCase().replaceAll('-', '_')}`,
    permissions,
  }));
  const listening = { listen: '0.0.0.0:4222', http: '0.0.0.0:8222', jetstream: { store_dir: '/var/lib/nats' } };
  // NATS takes a word for a variable only if it has no quotes.
  const text = json({ ...listening, ...NATS_PINGS, authorization: { users } }).replace(/"(\$NATS_\w+)"/g, '$1');
  await expect(`# Generated from libs/contracts/src/traffic.ts.\n${text}`).toMatchFileSnapshot(
    `${DEPLOY}/compose/nats.conf`,
  );
});

it("keeps the schema of the chart's values current", async () => {
  await expect(json(valuesSchema)).toMatchFileSnapshot(`${DEPLOY}/helm/lodewright/values.schema.json`);
});
