import { GAMEPLAY_COMMANDS } from '@lodewright/minecraft';
import { MAX_BALLOT_ENTRIES, RUN_MODES } from '@lodewright/contracts';
import { TOOLSETS } from '@lodewright/tools';
import { z } from 'zod';
import { adminSettings } from './admin.ts';
import { bot, furtherBots } from './bots.ts';
import { buildingSettings } from './building.ts';
import { companion } from './companion.ts';
import { count, names, port, release, text } from './fields.ts';
import { models } from './models.ts';

const LOG_ENCODINGS = [
  ...['windows-874', 'windows-1250', 'windows-1251', 'windows-1252', 'windows-1253', 'windows-1254', 'windows-1255'],
  ...['windows-1256', 'windows-1257', 'windows-1258', 'iso-8859-1', 'koi8-r', 'gbk', 'big5', 'shift_jis', 'euc-kr'],
];

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

const server = z.strictObject({
  directory: text().optional().describe("The server's folder. It gives the ports, RCON password, log and operators."),
  host: text().optional().describe("The server's address. By default `server-ip` from the folder, else 127.0.0.1."),
  port: port().optional().describe("The game's port. By default from the folder, else 25565."),
  lan: z
    .strictObject({
      enabled: z.boolean().default(false).describe('Take the port from the world that `host` has open to LAN.'),
      interface: z.ipv4().optional().describe('Listen only on the network of this address. By default on all.'),
    })
    .prefault({}),
  rcon: z
    .strictObject({
      enabled: z.boolean().default(true).describe('With `false` the bot joins alone. `--join` sets that.'),
      port: port().optional().describe('By default from the folder, else 25575.'),
      password: text().optional().describe('By default from the folder.'),
      'timeout-seconds': count(45).default(8).describe('How long a command waits for its turn, and for its reply.'),
      'max-command-bytes': count(1_446).min(1_000).default(1_446).describe('Set 1200 if a VPN splits large packets.'),
    })
    .prefault({}),
  version: release().nullable().default(null).describe("The game's version, for a server that does not tell it."),
  'log-encoding': z.enum(LOG_ENCODINGS).default('windows-1252').describe('For lines of the log that are not UTF-8.'),
  'time-zone': z
    .string()
    .max(100)
    .refine(isTimeZone, 'expected the name of a time zone, such as Europe/Oslo')
    .nullable()
    .default(null)
    .describe("For rules' cron lines. By default that of the server's log, or else Lodewright's own."),
  'commands-per-minute': count(6_000).default(30).describe('In-game commands that one player may send.'),
  operators: names().default([]).describe('Names or UUIDs that count as operators, beside those in `ops.json`.'),
  'min-op-level': count(4).default(4).describe('The level in `ops.json` that operator commands need.'),
  'trust-offline-names': z
    .boolean()
    .default(false)
    .describe('Accept operator commands in offline mode. Safe behind a proxy that checks accounts.'),
  'world-id': z.string().min(1).max(100).nullable().default(null).describe('Set it to share memory between servers.'),
  bot: bot.prefault({}),
  bots: furtherBots,
});

export const settingsSchema = z.strictObject({
  servers: z
    .record(z.string().regex(/^[a-z0-9][a-z0-9-]{0,31}$/), server, {
      error: (issue) => (issue.code === 'invalid_key' ? 'a server id is 1 to 32 of a-z, 0-9 and "-"' : undefined),
    })
    .prefault({ default: {} })
    .describe('The Minecraft servers, by id.'),
  practice: z
    .strictObject({
      version: text()
        .optional()
        .describe("The practice server's game version: 1.21.4, or the one that fits `world-folder`."),
      world: z.enum(['survival', 'flat']).default('survival').describe('Its terrain.'),
      'world-folder': text()
        .optional()
        .describe('A world that the game saved, from 1.18 on. A copy of it replaces that terrain.'),
      seed: z.number().int().default(1).describe("Its world's seed."),
      operators: z
        .union([z.literal('everyone'), names()], 'expected "everyone" or a list of names')
        .default('everyone')
        .describe('`everyone`, or a list of names.'),
    })
    .prefault({}),
  models,
  agent: z
    .strictObject({
      'max-turns': count(500).default(20).describe('Model calls in one run.'),
      'max-tokens': count(1_000_000)
        .default(32_000)
        .describe('Tokens in one answer of the model, its thinking included.'),
      'max-turn-seconds': count(3_600).default(300).describe('The time for one answer of any model, retries included.'),
      'max-total-tokens': count(1e9).default(400_000).describe('Tokens in one run, counted as budgets count them.'),
      'conversation-minutes': z
        .number()
        .int()
        .min(0)
        .max(10_080)
        .default(30)
        .describe("For this long after a run, its operator's next `!agent` goes on from it."),
      'max-concurrent-runs': count(100).default(4).describe('Runs at once on one server. More wait their turn.'),
      'max-queued-runs': count(10_000).default(100).describe('Runs that may wait on one server. More are refused.'),
    })
    .prefault({}),
  budget: z
    .strictObject({
      'tokens-per-day': z.number().int().min(0).default(5_000_000).describe('For each server. Days are in UTC.'),
      'operator-reserve-percent': z
        .number()
        .int()
        .min(0)
        .max(100)
        .default(20)
        .describe('The last part of `tokens-per-day`, which only operators and tokens may spend.'),
      'tokens-per-player-per-day': z.number().int().min(0).default(1_000_000).describe('For each player on a server.'),
      'cache-read-percent': z
        .number()
        .min(0)
        .max(100)
        .default(10)
        .describe('What a token that is read from the prompt cache counts for, beside a plain one.'),
    })
    .prefault({}),
  'run-console-command': z
    .strictObject({
      'allowed-commands': names()
        .default([...GAMEPLAY_COMMANDS])
        .describe('The commands that models and tokens may run. By default those for gameplay; `["*"]` allows all.'),
      'extra-allowed-commands': names()
        .default([])
        .describe('More commands that they may run. It adds to `allowed-commands`, and so keeps the defaults.'),
      'blocked-commands': names().default([]).describe('Commands that never run, under any alias or namespace.'),
      'blocked-permissions': names()
        .default([])
        .describe('Commands with these permissions never run. A trailing `*` matches a prefix.'),
    })
    .prefault({}),
  memory: z
    .strictObject({
      'max-named-per-player': count(100_000).default(200).describe('Named memories of one player or token in a world.'),
      'max-notes-per-player': count(10_000_000)
        .default(250_000)
        .describe('Free-text memories and skills of one operator or token in a world. A vote winner has 1,000.'),
      'event-days': count(36_500)
        .default(30)
        .describe('An event of importance 1 to 3 is deleted this long after its last change.'),
    })
    .prefault({}),
  directories: z
    .array(text())
    .max(20)
    .default([])
    .describe("The folders that the file tools and `agent code` may use, such as a server's `plugins`."),
  'claude-code': z
    .strictObject({
      executable: text()
        .nullable()
        .default(null)
        .describe('The `claude` program. By default in `~/.local/bin`, else on PATH.'),
      'oauth-token': z
        .string()
        .max(4_096)
        .nullable()
        .default(null)
        .describe("From `claude setup-token`. Without it, the host's login is used."),
      model: text().nullable().default(null).describe("By default Claude Code's own choice."),
      'max-turns': count(500).default(20).describe('Model calls in one run.'),
      'timeout-seconds': count(86_400).default(300).describe('How long one run may take.'),
      'base-url': z
        .url({ protocol: /^https?$/, error: 'expected an address that starts with http:// or https://' })
        .nullable()
        .default(null)
        .describe("Another address for the API, such as a proxy's."),
      'allow-install': z.boolean().default(true).describe('Whether `admin claudeinstall` may run the installer.'),
      'installer-url': z
        .string()
        .regex(
          /^(https:\/\/|http:\/\/(127\.0\.0\.1|localhost)(:\d+)?\/)\S+$/,
          'expected an address that starts with https://',
        )
        .nullable()
        .default(null)
        .describe('A mirror of the official installer.'),
    })
    .prefault({}),
  'error-catcher': z
    .strictObject({
      enabled: z.boolean().default(true).describe("Whether stack traces in a server's log are collected."),
      'max-runs-per-hour': z
        .number()
        .int()
        .min(0)
        .max(1_000)
        .default(5)
        .describe('Triage runs for each server. More errors wait their turn.'),
      apply: z
        .enum(['review', 'auto'])
        .default('review')
        .describe('With `auto` a fix is applied with no admin, though players can shape the trace behind it.'),
    })
    .prefault({}),
  'prompt-vote': z
    .strictObject({
      enabled: z.boolean().default(false).describe("Whether players vote on prompts, and the winner's runs."),
      powers: z
        .enum(['safe', 'full'])
        .default('safe')
        .describe(
          "With `safe`, all that could do harm waits for an operator's yes. With `full`, only `approvals` hold.",
        ),
      type: z.enum(RUN_MODES).default('api').describe("The mode of a winner's run."),
      directory: text()
        .nullable()
        .default(null)
        .describe('With `type: code`, the one of `directories` that winners edit.'),
      toolsets: z
        .array(z.enum(TOOLSETS))
        .max(100)
        .default(TOOLSETS.filter((toolset: string) => toolset !== 'files' && toolset !== 'admin'))
        .describe("The toolsets of a winner's run. It never gets `admin`."),
      'interval-seconds': count(604_800).default(120).describe('How often a round starts.'),
      'start-after-finish-seconds': z
        .number()
        .int()
        .max(604_800)
        .default(5)
        .describe('A round also starts this long after a winning prompt ends. Negative is never.'),
      submitters: count(MAX_BALLOT_ENTRIES).default(4).describe('Players who are picked to send a prompt.'),
      'min-players': count(100_000).default(2).describe('No round starts with fewer online. The bot does not count.'),
      'submit-seconds': count(3_600).default(60).describe('The time to send a prompt.'),
      'vote-seconds': count(3_600).default(30).describe('The time to vote.'),
      'max-prompt-length': count(2_000).default(200).describe('In characters. A line of chat holds 256.'),
      'winner-cooldown-percent': z
        .number()
        .min(0)
        .max(100)
        .default(60)
        .describe('The most recent winners are not picked, up to this share of those online.'),
    })
    .prefault({}),
  companion,
  ...buildingSettings,
  ...adminSettings,
  jobs: z
    .strictObject({
      'min-health': z.number().min(0).max(19).default(6).describe("A job stops when the bot's health is down to this."),
      'max-minutes': z
        .number()
        .min(0.01)
        .max(1_440)
        .default(31)
        .describe('Every job ends after this long. A build ends only once it has made no progress for this long.'),
    })
    .prefault({}),
  retention: z
    .strictObject({
      'audit-days': count(36_500).default(90).describe('How long audit records and approvals are kept.'),
      'run-days': count(36_500).default(90).describe('The same for finished runs, with their steps and hidden texts.'),
      'context-days': count(36_500)
        .default(30)
        .describe('The same for the hidden texts of REST calls and idle MCP sessions.'),
    })
    .prefault({}),
  gateway: z
    .strictObject({
      host: text().default('127.0.0.1').describe('The address to listen on. Needs a restart.'),
      port: port().default(7420).describe('The port to listen on. Needs a restart.'),
      'allowed-hosts': names()
        .default([])
        .describe('Host names that clients may use, beside `localhost` and IP addresses. `*` allows all.'),
      'allowed-origins': names()
        .default([])
        .describe('Web pages that may call the gateway, beside its own, such as `https://example.com`.'),
      'max-body-bytes': z.number().int().min(1_024).max(900_000).default(524_288).describe("A request's size."),
      'requests-per-minute': count(1e9).default(6_000).describe('For each token, on each gateway.'),
      'max-calls': count(1e6).default(2_048).describe('Tool calls under way on each gateway. More get 503.'),
      'max-calls-per-server': count(1e6).default(256).describe('The same for each server.'),
    })
    .prefault({}),
  health: z
    .strictObject({
      host: text().default('127.0.0.1').describe('Where a service serves health and metrics, with no token.'),
      port: z
        .number()
        .int()
        .min(0)
        .max(65_535)
        .default(0)
        .describe('0 takes a free port, and on the gateway none. Needs a restart.'),
    })
    .prefault({}),
  'has-workspace': z
    .boolean()
    .default(true)
    .describe('False on an agent-orchestrator that leaves `directories` and Claude Code to others. Needs a restart.'),
  'reload-on-change': z.boolean().default(false).describe('Reload whenever this file changes. Needs a restart.'),
  'log-level': z.enum(['debug', 'info', 'warn', 'error']).default('info').describe('The least that is logged.'),
});

export type Settings = z.output<typeof settingsSchema>;
export type ServerSettings = z.output<typeof server>;
