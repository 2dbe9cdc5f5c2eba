import { basename } from 'node:path';
import { killProcessTree, type Launch, spawnWithWatchdog } from './watchdog.ts';

/** Runs a program once and gives its output. A failure carries the last lines of its errors. */
export function runToEnd(launch: Launch, signal: AbortSignal, limitSeconds = 600): Promise<string> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const name = basename(launch.command);
    const child = spawnWithWatchdog(launch);
    let [output, errors] = ['', ''];
    child.stdout?.on('data', (chunk: Buffer) => (output += chunk.toString()));
    child.stderr?.on('data', (chunk: Buffer) => (errors += chunk.toString()));
    const kill = (): void => killProcessTree(child);
    const timer = setTimeout(() => {
      errors += `\nit took over ${limitSeconds} s`;
      kill();
    }, limitSeconds * 1000);
    signal.addEventListener('abort', kill);
    child.on('error', (error) => (errors += error.message));
    child.on('close', (code) => {
      clearTimeout(timer);
      signal.removeEventListener('abort', kill);
      const lastLines = (errors || output).trim().split(/\r?\n/).slice(-3).join(' ');
      if (code === 0) resolve(output);
      else reject(new Error(`${name} failed: ${lastLines || `exit code ${code}`}`));
    });
  });
}
