import fc from 'fast-check';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { loadSettings, parseSettings, SettingsError } from './load.ts';

const path = resolve('/etc/lw/lodewright.yml');
const parse = (text, env = {}) => parseSettings({ path, text }, env);

describe('settings', () => {
  it('all have defaults, with one server', () => {
    expect(parse('')).toMatchObject({ servers: { default: { 'min-op-level': 4 } }, agent: { 'max-turns': 20 } });
    expect(parse('# nothing\nagent:\nservers:\n  default:\n')).toEqual(parse(''));
  });

  it('keep a no-break space inside a text', () => {
    expect(parse('companion:\n  persona: |\n    Oui\u00a0!\n    \u00a0Non.').companion.persona).toContain('\u00a0Non');
  });

  it('take the type that the key has, so digits can be a password or a version', () => {
    const settings = parse(
      'practice: {version: 1.20}\nservers: {a: {rcon: {password: 007, port: "1"}, bot: {enabled: No}}}',
    );
    expect(settings.practice.version).toBe('1.20');
    expect(settings.servers.a).toMatchObject({ rcon: { password: '007', port: 1 }, bot: { enabled: false } });
  });

  it("find a relative folder from the file's own", () => {
    expect(parse('servers: {a: {directory: ../mc}}').servers.a.directory).toBe(resolve('/etc/mc'));
  });

  it('are overridden by the environment, key by key', () => {
    const settings = parse('agent: {max-turns: 5, max-tokens: 9}\nservers: {my-smp: {port: 1}}', {
      LODEWRIGHT_AGENT__MAX_TURNS: '7',
      LODEWRIGHT_PROMPT_VOTE__ENABLED: 'true',
      LODEWRIGHT_SERVERS__MY_SMP__OPERATORS: 'Steve, Alex',
      LODEWRIGHT_GATEWAY__ALLOWED_HOSTS: '["a.example"]',
      LODEWRIGHT_TOKEN: 'not a setting',
      LODEWRIGHT_GATEWAY_SERVICE_HOST: 'from Kubernetes',
    });
    expect(settings).toMatchObject({
      agent: { 'max-turns': 7, 'max-tokens': 9 },
      'prompt-vote': { enabled: true },
      servers: { 'my-smp': { port: 1, operators: ['Steve', 'Alex'] } },
      gateway: { 'allowed-hosts': ['a.example'] },
    });
  });
});

describe('a mistake', () => {
  it.each([
    ['agent:\n  max-turn: 5', 'line 2: there is no setting "agent.max-turn". Did you mean "agent.max-turns"?'],
    ['agent:\n  maxTurns: 5', 'Did you mean "agent.max-turns"?'],
    ['servers:\n  a:\n    bots: [{ name: Pebble }]', 'line 3: there is no setting "servers.a.bots.0.name"'],
    ['servers:\n  a:\n    bots: [{ username: lodewright }]', 'line 3: two bots are called "lodewright"'],
    ['AGENT: {}', 'line 1: there is no setting "AGENT". Did you mean "agent"?'],
    ['\n\nmax-tokens: 5', 'line 3: there is no setting "max-tokens". Did you mean "agent.max-tokens"?'],
    ['agent:\n  max-tokens: 1\n  max-turns: many', 'line 3: "agent.max-turns" is not valid: expected a number'],
    ['practice:\n  world: round', 'line 2: "practice.world" is not valid: expected one of survival, flat'],
    ['servers:\n  My Server: {}', 'line 2: "servers.My Server" is not valid: a server id is'],
    ['agent:\n\tmax-turns: 5', 'line 2: this line is indented with a tab'],
    [String.raw`servers: {a: {directory: "C:\Users\me"}}`, 'line 1: in double quotes a backslash starts an escape'],
    [String.raw`servers: {a: {directory: "C:\temp\new"}}`, 'line 1: in double quotes a backslash starts an escape'],
    ['agent:\n\u00a0\u00a0max-turns: 5', 'line 2: this line has a no-break space'],
    ['agent:\n  max-turns:\u00a05', 'line 2: this line has a no-break space'],
    ['agent:\n  max-turns: 5\n \u00a0max-tokens: 5', 'line 3: this line has a no-break space'],
    ['agent: {}\nagent: {}', 'line 2: this key appears twice'],
    ['gateway:\n  allowed-hosts: [*x]', 'line 2: "gateway.allowed-hosts" starts with * or !'],
    [
      'servers: {a: {rcon: {password:hunter2}}}',
      '"servers.a.rcon.password...". A key is one word and a colon, and a space',
    ],
    ['agent.max-turns: 3', 'write "agent:" and indent the rest below it'],
    ['servers: {a: {rcon: {banana: 1}}}', /The keys here are .*password/],
    ['max-turns=5', 'expected lines such as'],
  ])('in %j names its line and its fix', (text, message) => {
    expect(() => parse(text)).toThrow(message);
  });

  it('in a variable names the nearest one', () => {
    expect(() => parse('', { LODEWRIGHT_AGNT__MAX_TURNS: '1' })).toThrow('Did you mean LODEWRIGHT_AGENT__MAX_TURNS?');
    expect(() => parse('', { LODEWRIGHT_AGENT__MAX_TURNS: '0' })).toThrow(
      'LODEWRIGHT_AGENT__MAX_TURNS: "agent.max-turns"',
    );
  });

  it('never quotes a value, which may be a secret', () => {
    for (const text of ['models: {agent: {api-key-env: sk-hunter2}}', 'servers: {a: {rcon: {password: "hunter2}}}']) {
      expect(() => parse(text)).toThrow(expect.objectContaining({ message: expect.not.stringContaining('hunter2') }));
    }
  });

  it('is always a SettingsError, whatever the text', () => {
    const piece = fc.constantFrom(
      'servers',
      'agent',
      '__proto__',
      'a',
      ':',
      ': ',
      '\n',
      '  ',
      '- ',
      '[',
      ']',
      '{',
      '}',
      '&x ',
      '*x',
      '!',
      '"',
      '1',
      '? ',
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 25 }), (pieces) => {
        try {
          expect(parse(pieces.join(''))).toHaveProperty('servers');
        } catch (error) {
          expect(error).toBeInstanceOf(SettingsError);
        }
      }),
      { seed: 1, numRuns: 1_000 },
    );
  });
});

describe('a settings file', () => {
  const folder = mkdtempSync(join(tmpdir(), 'lodewright-settings-'));
  const file = join(folder, 'lodewright.yml');
  const text = 'servers:\n  a:\n    rcon:\n      password: 5€’s-café';
  afterAll(() => rmSync(folder, { recursive: true }));

  it.each([
    ['a BOM', Buffer.from(`\uFEFF${text}`)],
    ['CRLF', Buffer.from(text.replaceAll('\n', '\r\n'))],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(text.replace('€’', '\x80\x92'), 'latin1')],
  ])('reads the same with %s', (_name, bytes) => {
    writeFileSync(file, bytes);
    expect(loadSettings({ LODEWRIGHT_CONFIG: file }).servers.a.rcon.password).toBe('5€’s-café');
  });

  it('keeps any password as it was written', () => {
    fc.assert(
      fc.property(fc.string({ minLength: 1 }), (password) => {
        expect(parse(stringify({ servers: { a: { rcon: { password } } } })).servers.a.rcon.password).toBe(password);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('must exist when it is named', () => {
    expect(() => loadSettings({ LODEWRIGHT_CONFIG: join(folder, 'other.yml') })).toThrow('does not exist');
  });
});

describe('the models', () => {
  const modelsOf = (models) => parse(stringify({ models })).models;

  it("give both brains the agent's endpoint, and each its own temperature", () => {
    const agent = { provider: 'openai', model: 'big', 'base-url': 'https://a.test/v1', 'api-key-env': 'A_KEY' };
    expect(modelsOf({ agent, 'chat-brain': { model: 'small' } })).toMatchObject({
      agent: { ...agent, temperature: null },
      'game-brain': { ...agent, temperature: 0.1 },
      'chat-brain': { ...agent, model: 'small', temperature: 0.8, needsKey: true },
    });
    expect(modelsOf({})['chat-brain'].model).toBe('claude-haiku-5-5');
  });

  it("never send the agent's key to another address", () => {
    const local = { provider: 'openai', model: 'local', 'base-url': 'http://localhost:11434/v1' };
    const models = modelsOf({
      agent: { ...local, 'base-url': 'https://a.test', 'api-key-env': 'A_KEY' },
      'chat-brain': local,
    });
    expect(models['chat-brain']).toMatchObject({ 'api-key-env': 'OPENAI_API_KEY', needsKey: false });
  });

  it("give the agent's effort only to a brain with the same model, and refuse one that Anthropic lacks", () => {
    const efforts = Object.values(modelsOf({ agent: { effort: 'high' } })).map(({ effort }) => effort);
    expect(efforts).toEqual(['high', 'high', null]);
    expect(() => modelsOf({ 'chat-brain': { effort: 'none' } })).toThrow(/chat-brain.effort.*its least is low/);
  });

  it('ask for what is missing or malformed', () => {
    expect(() => modelsOf({ 'game-brain': { provider: 'openai' } })).toThrow(/line 3.*game-brain.*set "model"/);
    expect(() => modelsOf({ agent: { 'extra-body': '[1]' } })).toThrow('expected a JSON object');
  });
});
