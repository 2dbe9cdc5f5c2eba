export type Shell = 'posix' | 'powershell' | 'cmd';

/** The variables by which `shellOf` goes. */
export const SHELL_VARIABLES = /^(PSModulePath|MSYSTEM)$/i;

/** Windows gives every program `PSModulePath`, and PowerShell adds the user's own folder to it. Git Bash sets `MSYSTEM`. */
export function shellOf(env: NodeJS.ProcessEnv = process.env, platform: string = process.platform): Shell {
  const modules = env.PSModulePath ?? '';
  if (platform !== 'win32') return modules === '' ? 'posix' : 'powershell';
  if (env.MSYSTEM) return 'posix';
  return /[\\/]Users[\\/]|[\\/]Documents[\\/]/i.test(modules) ? 'powershell' : 'cmd';
}

/** For a value with no quote in it. */
export function setVariableLine(name: string, value: string, shell = shellOf()): string {
  return { posix: `export ${name}=${value}`, powershell: `$env:${name} = '${value}'`, cmd: `set "${name}=${value}"` }[
    shell
  ];
}

/**
 * For JSON with no space, backslash or single quote in it. PowerShell drops bare double quotes on the way to a program,
 * until 7.3 always and since then for a `.cmd` such as npx.
 */
export function jsonArgument(json: string, shell = shellOf()): string {
  const escaped = json.replaceAll('"', '\\"');
  return { posix: `'${json}'`, powershell: `'${escaped}'`, cmd: `"${escaped}"` }[shell];
}
