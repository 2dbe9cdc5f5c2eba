import { fault, type Finding, ok, type Settings } from '@lodewright/config';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { allowedEnvironment, findProgram } from './program.ts';

const CHECK = 'claude-code';
const TIMEOUT_MS = 20_000;

export async function examineClaudeCode(settings: Settings): Promise<Finding> {
  const { executable, 'oauth-token': token } = settings['claude-code'];
  const { enabled, type } = settings['prompt-vote'];
  let program: string;
  try {
    program = findProgram(executable, process.env);
  } catch (error) {
    return executable !== null || (enabled && type !== 'api')
      ? fault(CHECK, (error as Error).message)
      : ok(
          CHECK,
          'It is not installed. Only !agent mcp and !agent code need it, and !admin claudeinstall installs it.',
        );
  }
  try {
    const { stdout } = await promisify(execFile)(program, ['--version'], {
      env: allowedEnvironment(process.env),
      timeout: TIMEOUT_MS,
    });
    const login = token ? 'claude-code.oauth-token' : "this user's own login";
    return ok(CHECK, `Version ${/\d+(\.\d+)+/.exec(stdout)?.[0] ?? 'unknown'} is at ${program}. It will use ${login}.`);
  } catch {
    return fault(
      CHECK,
      `${program} does not run. Install it again with !admin claudeinstall, or set claude-code.executable.`,
    );
  }
}
