import { isExecutable } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import { delimiter, isAbsolute, join } from 'node:path';

const SYSTEM = /^(PATH|HOME|USER|LOGNAME|LANG|LC_\w+|TZ|TMPDIR|TEMP|TMP|CLAUDE_CONFIG_DIR)$/i;
const WINDOWS = /^(SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|USERPROFILE|APPDATA|LOCALAPPDATA|ProgramData)$/i;
const NETWORK = /^((HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i;

/** An allow list. Above all it leaves out `ANTHROPIC_API_KEY`, which would be billed in place of the subscription. */
export function allowedEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => [SYSTEM, WINDOWS, NETWORK].some((list) => list.test(name))),
  );
}

/** A configured path that is wrong is an error, and never gives way to another program. */
export function findProgram(configured: string | null, env: NodeJS.ProcessEnv): string {
  const home = env.HOME ?? env.USERPROFILE;
  const name = configured ?? (process.platform === 'win32' ? 'claude.exe' : 'claude');
  const folders = [...(home ? [join(home, '.local', 'bin')] : []), ...(env.PATH ?? '').split(delimiter)];
  // A relative entry of PATH would be looked up in the folder that the model edits.
  const candidates = isAbsolute(name) ? [name] : folders.filter(isAbsolute).map((folder) => join(folder, name));
  const found = candidates.find(isExecutable);
  if (found) return found;
  throw new Failure(
    'claude_not_installed',
    configured
      ? 'Claude Code is not installed where claude-code.executable says. Correct that setting, or remove it.'
      : 'Claude Code is not installed. Use !admin claudeinstall, or set claude-code.executable.',
  );
}
