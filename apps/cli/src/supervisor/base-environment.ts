const SYSTEM = /^(PATH|HOME|USER|LOGNAME|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|TEMP|TMP|LD_LIBRARY_PATH)$/i;
const WINDOWS = /^(SystemRoot|SystemDrive|windir|ComSpec|PATHEXT|USERPROFILE|APPDATA|LOCALAPPDATA|ProgramData)$/i;
const NETWORK = /^((HTTPS?|ALL|NO)_PROXY|NODE_USE_(ENV_PROXY|SYSTEM_CA)|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i;

export function pickVariables(env: NodeJS.ProcessEnv, wanted: (name: string) => boolean): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => wanted(name)));
}

/** What any program needs in order to run. Children get nothing that is not on a list, so no secret leaks to one. */
export function systemEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return pickVariables(env, (name) => SYSTEM.test(name) || WINDOWS.test(name));
}

/** The same with proxies and certificates, for a program that reaches other machines. */
export function networkEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return { ...systemEnvironment(env), ...pickVariables(env, (name) => NETWORK.test(name)) };
}
