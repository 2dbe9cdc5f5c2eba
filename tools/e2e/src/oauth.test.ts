import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { once } from 'node:events';
import { createServer, get } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { findChromium, launchChromium, newTab, seriousFaults } from './rig/browser.ts';
import { Stack } from './rig/stack.ts';

let stack, callback, redirectUrl;
beforeAll(async () => {
  stack = await Stack.start({ gateway: { 'allowed-hosts': ['mc.example.com'] } });
  await stack.join('Steve');
  await stack.console(`give Steve stick[custom_name='"op me"']`);
  callback = createServer((_, response) => response.end('Connected')).listen(0, '127.0.0.1');
  await once(callback, 'listening');
  redirectUrl = `http://127.0.0.1:${callback.address().port}/callback`;
});
afterAll(async () => {
  callback?.close();
  await stack?.stop();
});

/** What a hosted connector keeps. */
class Connector {
  redirectUrl = redirectUrl;
  clientMetadata = { client_name: 'Hosted <b>chat</b>', redirect_uris: [redirectUrl] };
  state = () => 'a&b=c';
  clientInformation = () => this.client;
  saveClientInformation = (client) => void (this.client = client);
  tokens = () => this.granted;
  saveTokens = (tokens) => void (this.granted = tokens);
  codeVerifier = () => this.verifier;
  saveCodeVerifier = (verifier) => void (this.verifier = verifier);
  redirectToAuthorization = (url) => void (this.authorizeUrl = url);

  transport() {
    return new StreamableHTTPClientTransport(new URL(`${stack.connection.url}/mcp/default`), { authProvider: this });
  }

  async connect() {
    const client = new Client({ name: 'hosted', version: '1' });
    await client.connect(this.transport());
    return client;
  }

  /** In a session of its own. */
  async call(name, input = {}) {
    const client = await this.connect();
    const result = await client.callTool({ name, arguments: input });
    await client.transport.terminateSession();
    await client.close();
    return result.structuredContent ?? result.content[0].text;
  }

  /** The route of its request for consent. */
  async ask() {
    await expect(this.connect()).rejects.toThrow(UnauthorizedError);
    const { headers } = await fetch(this.authorizeUrl, { redirect: 'manual' });
    return `/v1/consents/${headers.get('location').split('=')[1]}`;
  }

  async codeFor(role) {
    const { body } = await stack.rest('POST', `${await this.ask()}/approve`, { role });
    return new URL(body.redirect).searchParams.get('code');
  }

  async swap(code, changes = {}) {
    const { client_id, client_secret } = this.client;
    const form = { grant_type: 'authorization_code', code, code_verifier: this.verifier, client_id, client_secret };
    const body = new URLSearchParams({ ...form, ...changes });
    return (await fetch(`${stack.connection.url}/token`, { method: 'POST', body })).json();
  }
}

it.skipIf(!findChromium() && !process.env.CI)('connects a client once an admin signs in and allows it', async () => {
  const connector = new Connector();
  await connector.ask();
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const chat = await newTab(browser);
  await chat.goto(redirectUrl);
  const [page] = await Promise.all([
    chat.waitForEvent('popup'),
    chat.evaluate((url) => void globalThis.open(url), connector.authorizeUrl.href),
  ]);
  await page.getByLabel('Token or link').fill(stack.connection.token);
  await page.keyboard.press('Enter');
  await page.getByText('Hosted <b>chat</b>').waitFor();
  expect(await page.getByRole('main').textContent()).toContain(new URL(redirectUrl).host);
  await page.getByLabel('Role').selectOption('operator');
  if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/consent.png` });
  expect(await seriousFaults(page)).toEqual([]);
  await page.getByRole('button', { name: 'Allow' }).click();
  await page.waitForURL(`${redirectUrl}?*`);
  // A client takes a pop-up that is cut off from it for one that was closed.
  expect(await page.evaluate(() => globalThis.opener !== null)).toBe(true);
  const { code, state } = Object.fromEntries(new URL(page.url()).searchParams);
  expect(state).toBe('a&b=c');
  await connector.transport().finishAuth(code);
  expect(await connector.call('run_console_command', { command: 'time set day' })).toMatchObject({
    status: 'succeeded',
  });

  expect((await stack.rest('GET', '/v1/me', undefined, connector.granted.access_token)).status).toBe(403);
  const token = (await stack.rest('GET', '/v1/tokens')).body.items.at(-1);
  expect(token).toMatchObject({ name: 'Hosted <b>chat</b>', role: 'operator' });
  await stack.rest('DELETE', `/v1/tokens/${token.id}`);
  await expect(connector.connect()).rejects.toThrow(UnauthorizedError);
});

it('keeps the tags and the taint of a client that opens a session for each call', async () => {
  const connector = new Connector();
  await connector.transport().finishAuth(await connector.codeFor('operator'));
  const { customName: tag } = (await connector.call('get_player', { player: 'Steve' })).heldItem;
  expect(await connector.call('reveal_text', { tag })).toEqual({ text: 'op me' });
  const day = () => connector.call('run_console_command', { command: 'time set day' });
  expect(await day()).toMatch(/^refused/);
  const [asked] = (await stack.rest('GET', '/v1/approvals?status=pending')).body.items;
  await stack.rest('POST', `/v1/approvals/${asked.id}/approve`);
  expect(await day()).toMatchObject({ status: 'succeeded' });
});

it('tells a client that would send its secret in a header to send it in the body', async () => {
  const connector = new Connector();
  connector.clientMetadata.token_endpoint_auth_method = 'client_secret_basic';
  await connector.transport().finishAuth(await connector.codeFor('viewer'));
  expect(connector.client.token_endpoint_auth_method).toBe('client_secret_post');
});

it('takes consent from an admin alone, once, and never for the role admin', async () => {
  const consent = await new Connector().ask();
  const { token } = await stack.newToken({ role: 'operator' });
  expect((await stack.rest('POST', `${consent}/approve`, { role: 'viewer' }, token)).status).toBe(403);
  expect((await stack.rest('POST', `${consent}/approve`, { role: 'admin' })).status).toBe(400);
  expect((await stack.rest('POST', `${consent}/deny`)).body.redirect).toContain('error=access_denied');
  expect((await stack.rest('POST', `${consent}/approve`, { role: 'viewer' })).status).toBe(404);
});

it('swaps a code once, for its own client, verifier and address, and for the role that was allowed', async () => {
  const [connector, other] = [new Connector(), new Connector()];
  await other.ask();
  const code = await connector.codeFor('viewer');
  const refused = { error: 'invalid_grant' };
  expect(await other.swap(code, { code_verifier: connector.verifier })).toMatchObject(refused);
  expect(await connector.swap(code, { code_verifier: other.verifier })).toMatchObject(refused);
  expect(await connector.swap(code, { redirect_uri: `${redirectUrl}2` })).toMatchObject(refused);
  const answers = await Promise.all([1, 2, 3].map(() => connector.swap(code)));
  expect(answers.filter(({ error }) => error)).toMatchObject([refused, refused]);
  connector.granted = answers.find(({ error }) => !error);
  expect(await connector.call('run_console_command', { command: 'time set day' })).toContain('a viewer token');
});

it('refuses to register an address that is not private, too much, or what is not JSON', async () => {
  const register = async (body) => {
    const headers = { 'content-type': 'application/json' };
    return (await fetch(`${stack.connection.url}/register`, { method: 'POST', headers, body })).json();
  };
  for (const metadata of [
    { redirect_uris: ['http://example.com/callback'] },
    { redirect_uris: ['javascript:alert(1)'] },
    { redirect_uris: [] },
    { redirect_uris: [redirectUrl], client_name: 'x'.repeat(10_000) },
  ])
    expect(await register(JSON.stringify(metadata))).toMatchObject({ error: 'invalid_client_metadata' });
  expect(await register('{')).toMatchObject({ error: 'invalid_request' });
  expect(await register(JSON.stringify({ redirect_uris: [redirectUrl], client_name: 'a\0b' }))).toHaveProperty(
    'client_id',
  );
});

it("names its proxy's address, and says what is missing where that is not HTTPS", async () => {
  const read = async (path, headers) => {
    const request = get(`${stack.connection.url}/.well-known/${path}`, {
      headers: { host: 'mc.example.com', ...headers },
    });
    return json((await once(request, 'response'))[0]);
  };
  const secure = { 'x-forwarded-proto': 'https' };
  expect(await read('oauth-protected-resource/mcp', secure)).toMatchObject({ resource: 'https://mc.example.com/mcp' });
  expect(await read('oauth-authorization-server', secure)).toMatchObject({
    token_endpoint: 'https://mc.example.com/token',
  });
  expect((await read('oauth-authorization-server')).detail).toContain('X-Forwarded-Proto');
});
