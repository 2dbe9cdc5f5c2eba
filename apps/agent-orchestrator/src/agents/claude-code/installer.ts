import {
  Failure,
  type InputOf,
  installClaudeCode,
  type OutputOf,
  outside,
  plainWording,
  say,
} from '@lodewright/contracts';
import { printableLine } from '@lodewright/minecraft';
import { Bus, Handles, inBackground, type Origin, SettingsStore, toFailure } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runTree } from './process-tree.ts';
import { allowedEnvironment, findProgram } from './program.ts';

const TIMEOUT_MINUTES = 10;
const MAX_SCRIPT_BYTES = 1_000_000;
const MAX_LINES_SHOWN = 100;

const INSTALLER =
  process.platform === 'win32'
    ? {
        file: 'install.ps1',
        program: 'powershell.exe',
        args: ['-NoProfile', '-NonInteractive', '-ExecutionPolicy', 'Bypass', '-File'],
      }
    : { file: 'install.sh', program: 'bash', args: [] };

/** The whole script comes first, so that a broken download never runs in part. */
async function download(url: string, signal: AbortSignal): Promise<Buffer> {
  const fail = (why: string): Failure =>
    new Failure(
      'install_failed',
      `The installer could not be downloaded (${why}). Check the network, or install it by hand.`,
    );
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw fail(`status ${response.status}`);
    if (url.startsWith('https:') && !response.url.startsWith('https:')) throw fail('it was redirected to plain HTTP');
    if (response.headers.get('content-type')?.includes('text/html')) throw fail('a web page came in its place');
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      if ((bytes += chunk.length) > MAX_SCRIPT_BYTES) throw fail('it is over 1 MB');
      chunks.push(chunk);
    }
  } catch (error) {
    throw error instanceof Failure ? error : fail('no answer');
  }
  return Buffer.concat(chunks);
}

/** `admin claudeinstall` */
@Injectable()
export class Installer implements OnModuleDestroy {
  private running: AbortController | undefined;

  constructor(
    private readonly settings: SettingsStore,
    private readonly bus: Bus,
  ) {}

  onModuleDestroy(): void {
    this.running?.abort(new Failure('interrupted', 'The install was cut off when agent-orchestrator stopped.'));
  }

  /** Returns at once. The operator is told the rest as it happens. */
  @Handles(installClaudeCode)
  start({ player }: InputOf<typeof installClaudeCode>, { serverId }: Origin): OutputOf<typeof installClaudeCode> {
    if (!this.settings.current['claude-code']['allow-install'])
      throw new Failure('refused', 'Installing is turned off. Set claude-code.allow-install, or install it by hand.');
    if (this.running) throw new Failure('busy', 'An install is already running. Wait for it to end.');
    const abort = (this.running = new AbortController());
    const timeout = new Failure('timeout', `The install took over ${TIMEOUT_MINUTES} minutes. Install it by hand.`);
    const timer = setTimeout(() => abort.abort(timeout), TIMEOUT_MINUTES * 60_000);
    let told: Promise<unknown> = Promise.resolve();
    const tell = (colour: string, text: string): void => {
      const message = `<${colour}>${outside(plainWording(text))}`;
      const telling = told.then(() => this.bus.request(say, serverId, { message, player }));
      inBackground("show the installer's output", telling);
      told = telling.catch(() => undefined);
    };
    tell('gray', 'Installing Claude Code...');
    void this.install(abort.signal, (line) => tell('gray', line))
      .then(
        (version) => tell('green', `Claude Code is installed: ${version}`),
        (error: unknown) => tell('red', toFailure(error).message),
      )
      .finally(() => {
        clearTimeout(timer);
        this.running = undefined;
      });
    return {};
  }

  private async install(signal: AbortSignal, show: (line: string) => void): Promise<string> {
    const { executable, 'installer-url': url } = this.settings.current['claude-code'];
    const script = await download(url ?? `https://claude.ai/${INSTALLER.file}`, signal);
    const cwd = await mkdtemp(join(tmpdir(), 'lodewright-install-'));
    const shared = { cwd, signal, env: { ...allowedEnvironment(process.env), NO_COLOR: '1' } };
    let shown = 0;
    const onOutput = (raw: string): void => {
      // A progress bar redraws its line after a carriage return.
      const line = printableLine(raw.trimEnd().split('\r').at(-1)?.slice(0, 1_000) ?? '').trim();
      if (line === '' || ++shown > MAX_LINES_SHOWN + 1) return;
      show(shown > MAX_LINES_SHOWN ? '(Further output is not shown.)' : line.slice(0, 200));
    };
    try {
      const path = join(cwd, INSTALLER.file);
      await writeFile(path, script);
      const args = [...INSTALLER.args, path];
      const code = await runTree({ ...shared, program: INSTALLER.program, args, onOutput, onErrorOutput: onOutput });
      if (code !== 0)
        throw new Failure('install_failed', `The installer failed (exit code ${code}). Its output says why.`);

      let version = '';
      const program = findProgram(executable, process.env);
      const onVersion = (line: string): string => (version ||= printableLine(line.slice(0, 100)));
      if (
        (await runTree({ ...shared, program, args: ['--version'], onOutput: onVersion, onErrorOutput: onOutput })) === 0
      )
        return version;
      throw new Failure('install_failed', 'The installer ended, but "claude --version" fails. Try it in a terminal.');
    } finally {
      await rm(cwd, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}
