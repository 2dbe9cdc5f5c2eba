import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { Arena } from './rig/arena.ts';
import { calls, decides, MODEL_KEY, says, turn } from './rig/model.ts';
import { until } from './rig/until.ts';

// Steve is an operator. Ada and Bob are ordinary players.
let arena, stack, ada, bob, steve;
beforeAll(async () => {
  arena = await Arena.start({}, { ANTHROPIC_API_KEY: MODEL_KEY });
  ({ stack } = arena);
  [ada, bob, steve] = await Promise.all(['Ada', 'Bob', 'Steve'].map((name) => stack.join(name)));
});
afterAll(() => stack?.stop());
beforeEach(() => arena.nextPlot());

const job = async () => (await stack.tool('get_self')).job;
const farTrip = () => calls('travel_to', { ...arena.at(0, 0, 2_000), waitSeconds: 50 });
const stopByRest = () => stack.rest('POST', '/v1/servers/default/bot/stop');

it("a player stops their own job, and only an operator another's", async () => {
  await arena.run('tp Ada ~ ~ ~5');
  await ada.ask('!bot follow', 'follows you');
  await bob.ask('!bot stop', 'somebody else');
  await bob.ask('Lodewright, stop', 'somebody else');
  stack.model.on('Lodewright, drop everything', decides({ reply: 'As you wish.', stop: true }));
  await bob.ask('Lodewright, drop everything', 'somebody else');
  expect(await job()).toMatchObject({ kind: 'follow' });
  await ada.ask('!bot stop', 'has stopped');
  await ada.ask('!bot follow', 'follows you');
  await steve.ask('!bot stop', 'has stopped');
  expect(await job()).toBeNull();
});

it("nor can a player stop another's task", async () => {
  stack.model.on('go north', turn(farTrip()));
  stack.model.on('Lodewright, go north', decides({ reply: 'Off I go.', task: { title: 'go north', doneWhen: null } }));
  await ada.ask('Lodewright, go north', 'Off I go.');
  await until('the trip', job);
  await bob.ask('!bot stop', 'somebody else');
  // Lines are taken in order, so by this answer the stop has been dealt with.
  stack.model.on('Lodewright, hello', decides({ reply: 'Hello.' }));
  await bob.ask('Lodewright, hello', 'Hello.');
  expect(await job()).toMatchObject({ kind: 'travel_to' });
  await ada.ask('!bot stop', 'Stopped: go north');
});

it('cancelling a run ends the job that it is waiting for', async () => {
  stack.model.on('walk far', turn(farTrip()));
  const id = await stack.startRun('walk far');
  await until('the trip', job);
  await stack.rest('POST', `/v1/runs/${id}/cancel`);
  const { steps } = await stack.endOf(id);
  // Had the job gone on, the call would have answered after its wait, with the job still running.
  expect(steps.find(({ kind }) => kind === 'tool').result).toMatchObject({ status: 'cancelled' });
});

it.each([
  ['REST', stopByRest],
  ['chat', () => steve.ask('!bot stop', 'has stopped')],
])('after a stop by %s, the same run cannot set the bot off again, and a new one can', async (way, stop) => {
  stack.model.on(`insist ${way}`, turn(farTrip()), turn(farTrip()), ([{ code }]) => turn(says(code)));
  const id = await stack.startRun(`insist ${way}`);
  await until('the trip', job);
  await stop();
  expect(await stack.endOf(id)).toMatchObject({ reply: 'stopped' });
  const step = calls('travel_to', { ...arena.at(0, 0, -3), waitSeconds: 50 });
  stack.model.on(`come back ${way}`, turn(step), ([{ status }]) => turn(says(status)));
  expect(await stack.run(`come back ${way}`)).toMatchObject({ reply: 'done' });
});

it('a stop also holds against an MCP session that was between two jobs', async () => {
  const client = await stack.mcp();
  const walk = async () =>
    JSON.stringify(await client.callTool({ name: 'travel_to', arguments: { ...arena.at(0, 0, 2), waitSeconds: 20 } }));
  expect(await walk()).toContain('done');
  await stopByRest();
  expect(await walk()).toContain('Somebody stopped the bot');
  await client.close();
});
