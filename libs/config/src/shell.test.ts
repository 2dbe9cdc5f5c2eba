import { expect, it } from 'vitest';
import { jsonArgument, setVariableLine, shellOf } from './shell.ts';

const SYSTEM = String.raw`C:\Program Files\WindowsPowerShell\Modules;C:\WINDOWS\system32\WindowsPowerShell\v1.0\Modules`;
const OWN = String.raw`C:\Users\Ada\Documents\WindowsPowerShell\Modules;${SYSTEM}`;

it.each([
  ['darwin', {}, `export KEY=1 '{"a":1}'`],
  ['win32', { PSModulePath: SYSTEM }, String.raw`set "KEY=1" "{\"a\":1}"`],
  ['win32', { PSModulePath: OWN }, String.raw`$env:KEY = '1' '{\"a\":1}'`],
  ['win32', { PSModulePath: OWN, MSYSTEM: 'MINGW64' }, `export KEY=1 '{"a":1}'`],
])('writes hints for the shell on %s with %j', (platform, env, hints) => {
  const shell = shellOf(env, platform);
  expect(`${setVariableLine('KEY', '1', shell)} ${jsonArgument('{"a":1}', shell)}`).toBe(hints);
});
