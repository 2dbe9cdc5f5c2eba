import { jsonArgument } from '@lodewright/config/shell';
import { type Command, Option } from 'commander';
import { printDashboardLink } from './dashboard-link.ts';
import { followRun } from './follow-run.ts';
import { rest, serverPath, type Target } from './gateway-client.ts';
import { selftest } from './selftest.ts';
import { printJson } from './terminal.ts';
import { createToken, listTokens, revokeToken } from './token-commands.ts';

const SERVER = ['--server <id>', 'the Minecraft server, when there are several'] as const;
const JSON_OUTPUT = ['--json', 'print JSON'] as const;

function clientCommand(parent: Command, usage: string, description: string, example: string): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--data-dir <dir>', 'the data folder of a running Lodewright; or set LODEWRIGHT_URL and LODEWRIGHT_TOKEN')
    .addHelpText('after', `\nExample:\n  lodewright ${example}`);
}

const EXAMPLE_INPUT = jsonArgument('{"player":"Steve"}');

async function callTool(tool: string, json: string | undefined, options: Target & { reveal?: boolean }): Promise<void> {
  let input: unknown;
  try {
    input = JSON.parse(json ?? '{}');
  } catch (error) {
    throw new Error(`The input is not JSON (${(error as Error).message}). Quote it, as in ${EXAMPLE_INPUT}.`, {
      cause: error,
    });
  }
  const path = `${await serverPath(options)}/tools/${encodeURIComponent(tool)}${options.reveal ? '?reveal=true' : ''}`;
  printJson(await rest(options, 'POST', path, input));
}

/** The commands that talk to a running gateway. */
export function addClientCommands(program: Command): void {
  clientCommand(program, 'dashboard', 'print a link that signs in to the dashboard once', 'dashboard')
    .option(...JSON_OUTPUT)
    .action(printDashboardLink);

  clientCommand(program, 'mcp', 'serve MCP on stdio, relayed to the gateway', 'mcp --toolsets server,console')
    .option(...SERVER)
    .option('--toolsets <list>', 'offer only these toolsets')
    .action(async (options: Target) => (await import('./mcp-bridge.ts')).bridgeMcp(options));

  clientCommand(program, 'run <prompt...>', 'start a run and follow it', 'run "give me a diamond" --player Steve')
    .option(...SERVER)
    .option('--player <name>', 'the player that "me" means')
    .addOption(new Option('--mode <mode>', 'mcp and code run in Claude Code').choices(['api', 'mcp', 'code']))
    .option('--directory <name>', 'with --mode code, the one of "directories" to work in')
    .option(...JSON_OUTPUT)
    .action((words: string[], options: Target) => followRun(words.join(' '), options));

  clientCommand(program, 'call <tool> [json]', 'call one tool and print its answer', `call get_player ${EXAMPLE_INPUT}`)
    .option(...SERVER)
    .option('--reveal', 'also print the text behind each tag')
    .option('--json', 'print JSON, which this command always does')
    .action(callTool);

  clientCommand(program, 'selftest', 'try each kind of operation on the attached server', 'selftest')
    .option(...SERVER)
    .option(...JSON_OUTPUT)
    .action(selftest);

  const token = program.command('token').description('create, list and revoke tokens');
  token.addHelpText('after', '\nExample:\n  lodewright token list');
  clientCommand(token, 'create', 'create a token and print its secret', 'token create --name grafana --role viewer')
    .option('--name <name>', 'shown in the audit log')
    .addOption(
      new Option('--role <role>', 'what it may do').choices(['admin', 'operator', 'viewer']).default('operator'),
    )
    .option('--servers <list>', 'limit it to these servers')
    .option('--plain-text', "show players' text to it, in place of tags")
    .option(...JSON_OUTPUT)
    .action(createToken);
  clientCommand(token, 'list', 'list the tokens', 'token list --json')
    .option(...JSON_OUTPUT)
    .action(listTokens);
  clientCommand(token, 'revoke <id>', 'revoke a token', 'token revoke 6f1c2a9e-0b7d-4c55-9a43-2d8e5f7b1c30')
    .option(...JSON_OUTPUT)
    .action(revokeToken);
}
