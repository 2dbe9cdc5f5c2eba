// Reads one file in a process of its own, so that its peak memory can be told.
import { readSchematic } from '@lodewright/world';
import { readFileSync } from 'node:fs';

const bytes = readFileSync(process.argv[2] ?? '');
const [start, before] = [performance.now(), process.memoryUsage().rss];
const isRefused = await readSchematic(bytes).then(
  () => false,
  (error: Error) => error.name === 'BlueprintError',
);
const megabytes = (process.resourceUsage().maxRSS * 1024 - before) / 2 ** 20;
console.log(JSON.stringify({ isRefused, ms: performance.now() - start, megabytes }));
