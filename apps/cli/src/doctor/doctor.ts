import { fault, type Finding, ok, SHELL_VARIABLES } from '@lodewright/config';
import type { ServiceName } from '@lodewright/contracts';
import { join } from 'node:path';
import { wantsPractice } from '../backing/practice-server.ts';
import { printJson, printLine } from '../client/terminal.ts';
import { resolveDataDir } from '../data-folder/connection.ts';
import { lackOfSpace } from '../data-folder/disk-space.ts';
import { bundleOf } from '../service/bundles.ts';
import { readStartOptions, type StartFlags, type StartOptions } from '../start/plan.ts';
import { serviceEnvironment } from '../start/service-environment.ts';
import { pickVariables } from '../supervisor/base-environment.ts';
import { runToEnd } from '../supervisor/run-to-end.ts';
import { examineNats, examinePostgres } from './examine-backing.ts';

export type DoctorFlags = Omit<StartFlags, 'port'> & { json?: boolean };

const LIMIT_SECONDS = 60;

function examineNode(): Finding {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  return major > 20 || (major === 20 && minor >= 19)
    ? ok('node', `Version ${process.versions.node}.`)
    : fault('node', `This is ${process.version}. Install Node 20.19 or newer from https://nodejs.org.`);
}

function examineDisk(dataDir: string): Finding {
  const lack = lackOfSpace(dataDir);
  return lack ? fault('disk', lack) : ok('disk', 'The data folder has room.');
}

/** A service examines what it would use, with the code and the environment that it would have. */
async function askService(
  service: ServiceName,
  { env, settings, dataDir }: StartOptions,
  args: string[],
): Promise<Finding[]> {
  const resources = { dataDir, natsUrl: '', databaseUrl: '', adminToken: '' };
  try {
    const launch = {
      command: process.execPath,
      args: [join(bundleOf(service), '../doctor.js'), ...args],
      env: {
        ...serviceEnvironment(service, env, settings, resources),
        ...pickVariables(env, (name) => SHELL_VARIABLES.test(name)),
      },
    };
    return JSON.parse(await runToEnd(launch, new AbortController().signal, LIMIT_SECONDS)) as Finding[];
  } catch (error) {
    return [fault(service, (error as Error).message)];
  }
}

async function examineSettings(flags: DoctorFlags): Promise<Finding[]> {
  let options: StartOptions;
  try {
    options = readStartOptions(flags, process.env);
  } catch (error) {
    const { name, message } = error as Error;
    return [fault(name === 'SettingsError' ? 'settings' : 'folder', message)];
  }
  const isPractice = wantsPractice(options.settings);
  const servers = Object.keys(options.settings.servers).filter((id) => id !== 'default' || !isPractice);
  const [ofServers, ofModels] = await Promise.all([
    askService('mc-connector', options, servers),
    askService('agent-orchestrator', options, []),
  ]);
  return [
    ok('settings', 'They are valid.'),
    ...ofModels,
    ...(isPractice
      ? [ok('folder', 'No server is set, so the practice server is used. Name yours with --server-dir.')]
      : []),
    ...ofServers,
  ];
}

function print(findings: Finding[]): void {
  const INDENT = ' '.repeat(24);
  findings.forEach(({ check, server, status, message, paste }, index) => {
    if (server && server !== findings[index - 1]?.server) printLine(`\nThe server "${server}"`);
    printLine(
      `${(status === 'fault' ? 'FAULT' : status).padEnd(9)}${check.padEnd(15)}${message.replaceAll('\n', `\n${INDENT}`)}`,
    );
    // At the margin, so that it can be pasted as it is.
    if (paste) printLine(`\n${paste}\n`);
  });
  const count = (status: Finding['status']): string => {
    const { length } = findings.filter((finding) => finding.status === status);
    return `${length} ${status}${length === 1 ? '' : 's'}`;
  };
  printLine(`\n${count('fault')}, ${count('warning')}.`);
}

/** Examines what `start` would use with the same flags. It changes nothing, and needs nothing to be running. */
export async function doctor(flags: DoctorFlags): Promise<void> {
  const { env } = process;
  const dataDir = resolveDataDir(flags.dataDir);
  const parts = [examineNats(env), examinePostgres(env, dataDir), examineSettings(flags)];
  const findings = [examineNode(), examineDisk(dataDir), ...(await Promise.all(parts)).flat()];
  const isHealthy = findings.every(({ status }) => status !== 'fault');
  if (flags.json) printJson({ ok: isHealthy, findings });
  else print(findings);
  if (!isHealthy) process.exitCode = 1;
}
