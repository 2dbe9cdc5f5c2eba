import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { findProgram } from './program.ts';

it('looks at the setting, then in ~/.local/bin, then on PATH', () => {
  const home = mkdtempSync(join(tmpdir(), 'lodewright-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const env = { HOME: home, PATH: join(home, 'path') };
  expect(() => findProgram(null, env)).toThrow('claudeinstall');
  for (const folder of ['path', '.local/bin']) {
    mkdirSync(join(home, folder), { recursive: true });
    writeFileSync(join(home, folder, 'claude'), '', { mode: 0o755 });
    expect(findProgram(null, env)).toBe(join(home, folder, 'claude'));
  }
  expect(findProgram(join(home, 'path/claude'), env)).toBe(join(home, 'path/claude'));
  expect(() => findProgram(join(home, 'absent'), env)).toThrow('claude-code.executable');
});
