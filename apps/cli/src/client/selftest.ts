import type { CheckResult, Selftest } from '@lodewright/contracts';
import { EXIT } from '../exit-codes.ts';
import { rest, serverPath, type Target } from './gateway-client.ts';
import { printJson, printLine } from './terminal.ts';

/** Set by the bundler, from the root package.json. */
declare const LODEWRIGHT_VERSION: string;

const rowOf = ({ check, status, ms, message }: CheckResult): string =>
  `${(status === 'failed' ? 'FAILED' : status).padEnd(9)}${check.padEnd(12)}${`${(ms / 1000).toFixed(1)} s`.padStart(7)}  ${message}`;

function reportOf({ checks, server }: Selftest): string {
  const named = (status: CheckResult['status']): CheckResult[] => checks.filter((result) => result.status === status);
  return [
    `Lodewright ${LODEWRIGHT_VERSION}, Node ${process.versions.node}, ${process.platform} ${process.arch}`,
    server.botAlone
      ? `Minecraft ${server.version ?? 'of an unknown version'}, a bot alone`
      : `Minecraft ${server.version ?? 'of an unknown version'} (${server.kind ?? 'not reached'}), ${server.hasFolder ? 'with' : 'without'} its folder, ${server.roundTripMs} ms away`,
    `passed: ${
      named('passed')
        .map(({ check }) => check)
        .join(', ') || 'none'
    }`,
    ...[...named('failed'), ...named('skipped')].map(({ status, check, message }) => `${status}: ${check}: ${message}`),
  ].join('\n');
}

/** Has the running platform try each kind of operation on its server. */
export async function selftest(options: Target & { json?: boolean }): Promise<void> {
  const path = `${await serverPath(options)}/selftest`;
  let answer: Selftest;
  let printed = 0;
  if (!options.json) printLine('Testing. On a slow host this takes a minute or two.\n');
  do {
    answer = await rest<Selftest>(options, 'POST', path);
    if (!options.json) for (const result of answer.checks.slice(printed)) printLine(rowOf(result));
    printed = answer.checks.length;
  } while (answer.status === 'running');

  const ok = answer.checks.every(({ status }) => status !== 'failed');
  const report = reportOf(answer);
  if (options.json) printJson({ ok, checks: answer.checks, server: answer.server, report });
  else printLine(`\nFor a bug report. It holds no secret, address or name:\n\n\`\`\`\n${report}\n\`\`\``);
  if (!ok) process.exitCode = EXIT.failed;
}
