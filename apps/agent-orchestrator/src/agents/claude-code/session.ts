import type { Settings } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EditLog } from './edit-log.ts';
import { type ClaudeEvent, failureOf, parseEvent, type Result } from './events.ts';
import { runTree } from './process-tree.ts';
import { allowedEnvironment } from './program.ts';

/** What differs between an `mcp` run and a `code` run. */
export interface SessionRequest {
  cwd: string;
  system: string;
  /** It must not start with `/`, or Claude Code takes it for a command of its own. */
  prompt: string;
  builtInTools: string[];
  mcpServers: Record<string, object>;
  /** Permission rules, such as `Read(.env)`. */
  deny: string[];
}

interface Session {
  program: string;
  settings: Settings['claude-code'];
  /** A private folder outside `cwd`, for what must not be on a command line. */
  scratch: string;
  signal: AbortSignal;
  onEvent(event: ClaudeEvent): void;
}

function environmentFor(settings: Settings['claude-code']): NodeJS.ProcessEnv {
  const env = allowedEnvironment(process.env);
  const direct = [env.no_proxy ?? env.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
  return {
    ...env,
    // A proxy must not see the run's secret.
    NO_PROXY: direct,
    no_proxy: direct,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    // The host's own notes are not for players.
    CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
    CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
    // Otherwise a long list of tools is hidden behind a search tool, which the run does not have.
    ENABLE_TOOL_SEARCH: 'false',
    CLAUDE_CODE_OAUTH_TOKEN: settings['oauth-token']?.trim() || undefined,
    ANTHROPIC_BASE_URL: settings['base-url']?.replace(/\/v1\/?$/, ''),
  };
}

/** Runs Claude Code headless, and returns its last words. */
export async function runSession(session: Session, sessionRequest: SessionRequest): Promise<string> {
  const { program, settings, scratch, signal } = session;
  const { cwd, system, prompt, builtInTools, mcpServers, deny } = sessionRequest;
  const [mcpFile, settingsFile] = [join(scratch, 'mcp.json'), join(scratch, 'settings.json')];
  await writeFile(mcpFile, JSON.stringify({ mcpServers }), { mode: 0o600 });
  await writeFile(settingsFile, JSON.stringify({ permissions: { deny }, disableAllHooks: true }), { mode: 0o600 });
  const args = [
    ...['-p', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
    // `--restricted` is what confines it to `cwd`. `--allowedTools` does not.
    ...['--restricted', '--disable-slash-commands', '--strict-mcp-config', '--mcp-config', mcpFile],
    ...Object.keys(mcpServers).flatMap((name) => ['--allowedTools', `mcp__${name}`]),
    ...['--tools', builtInTools.join(','), '--settings', settingsFile],
    ...['--permission-mode', 'acceptEdits', '--permission-prompts', 'none'],
    ...['--system-prompt', system, '--max-turns', String(settings['max-turns'])],
    ...(settings.model ? ['--model', settings.model] : []),
  ];
  let result: Result | undefined;
  let firstError = '';
  const code = await runTree({
    ...{ program, args, cwd, signal, input: prompt, env: environmentFor(settings) },
    orphanMark: new EditLog(scratch).orphanMark,
    onOutput: (line) => {
      const event = parseEvent(line);
      if (event?.type === 'result') result = event;
      if (event) session.onEvent(event);
    },
    onErrorOutput: (line) => (firstError ||= line.trim().slice(0, 10_000)),
  });

  const token = settings['oauth-token']?.trim();
  const withoutSecrets = (text: string): string => (token ? text.replaceAll(token, '[token]') : text);
  if (!result) {
    const words = withoutSecrets(firstError).slice(0, 300) || `exit code ${code ?? 'none'}`;
    throw new Failure(
      'claude_failed',
      `Claude Code ended with no result (${words}). Check that it is version 2.1.358 or newer.`,
    );
  }
  const failure = failureOf(result, settings['max-turns'], withoutSecrets);
  if (failure) throw failure;
  return result.result.trim();
}
