// Usage: node tools/scripts/check-logs.mjs FOLDER
// Fails unless, in every .log file of the folder, each line that starts with a time in brackets parses, and no other;
// and every stack trace is found, with its exception's class. A trace is counted here as frames under a line that names a class.
import { build } from 'esbuild';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2];
const files = folder && existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.log')) : [];
if (files.length === 0) {
  console.error('Give a folder that holds .log files: node tools/scripts/check-logs.mjs FOLDER');
  process.exit(2);
}

const { outputFiles } = await build({
  entryPoints: [join(import.meta.dirname, '../../libs/minecraft/src/index.ts')],
  bundle: true,
  format: 'esm',
  write: false,
});
const { parseLogLine, TraceAssembler } = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
);

let [headers, traces, mistakes] = [0, 0, 0];
for (const file of files) {
  const lines = readFileSync(join(folder, file), 'utf8').split(/\r?\n/);
  const found = [];
  const assembler = new TraceAssembler((trace) => found.push(trace));
  for (const line of lines) assembler.push(line, parseLogLine(line));
  assembler.flush();
  const expected = lines.filter(
    (line, index) =>
      /(^|\]: )[\w.]+(Exception|Error)(:|$)/.test(line) && /(^|\]: )\s*at \S+\(/.test(lines[index + 1] ?? ''),
  ).length;
  traces += found.length;
  for (const { exception, source } of found) console.log(`${file}: ${exception} in ${source ?? 'no plugin or mod'}`);
  if (found.length !== expected || found.some(({ exception }) => exception === 'unknown')) {
    mistakes++;
    console.error(`${file}: has ${expected} traces, and ${found.length} were found, or one without its class`);
  }
  for (const [index, line] of lines.entries()) {
    const hasHeader = /^\[[^\]]*\d\d:\d\d:\d\d/.test(line);
    if (hasHeader) headers++;
    if (hasHeader === (parseLogLine(line) !== undefined)) continue;
    mistakes++;
    console.error(`${file}:${index + 1}: ${hasHeader ? 'the header did not parse' : 'parsed, but has no header'}`);
  }
}
console.log(`${files.length} logs, ${headers} header lines, ${traces} traces, ${mistakes} mistakes`);
process.exit(mistakes > 0 || headers === 0 ? 1 : 0);
