import { Stack } from '@lodewright/e2e/stack';
import { atMost, type Figure } from './figure.ts';
import { exhaustiveTop, makeNotes, type Note, type Query, seeded, wordOf } from './recall-corpus.ts';

const WORLD = 'bench';
const QUERIES = 200;
/** Ranking every note in JavaScript is slow, so only these first queries are compared with it. */
const COMPARED = 60;

// The rows that `remember` would write for these notes. Through the tool, 100,000 would take half an hour.
const LOAD = `INSERT INTO lodewright_memory.memories
    (id, world_id, kind, title, body, tags, importance, x, y, z, dimension, owner_id, owner, trust, updated_at, words)
  SELECT id, '${WORLD}', 'note', array_to_string(title, ' '), array_to_string(body, ' '), '{}', importance,
    x, x * 0, z, CASE WHEN x IS NOT NULL THEN 'minecraft:overworld' END,
    'token:bench', '{"id":"token:bench","name":"bench","role":"admin"}', 'operator', now() - "ageDays" * interval '1 day',
    array_to_tsvector(title || body || array(SELECT '^' || unnest(title)) || '{=note,@${WORLD}}')
  FROM json_to_recordset($1) AS note(id int, title text[], body text[], importance int, "ageDays" float8, x float8, z float8)`;

async function load(stack: Stack, notes: Note[], from: number, to: number): Promise<void> {
  for (let start = from; start < to; start += 10_000) {
    const rows = notes
      .slice(start, start + 10_000)
      .map((note, offset) => ({ id: start + offset + 1, ...note, ...note.place }));
    await stack.sql(LOAD, [JSON.stringify(rows)]);
  }
  const words = [...new Set(notes.slice(from, to).flatMap(({ title, body }) => [...title, ...body]))];
  await stack.sql(`INSERT INTO lodewright_memory.words SELECT '${WORLD}', unnest($1::text[]) ON CONFLICT DO NOTHING`, [
    words,
  ]);
  await stack.sql('VACUUM ANALYZE');
}

/** One or two words, of ranks below `rarest`. Half of the queries have a position. */
function makeQueries(rarest: number, random: () => number): Query[] {
  const spread = (): number => Math.round((random() - 0.5) * 10_000);
  return Array.from({ length: QUERIES }, (_, index) => ({
    words: [
      ...new Set(Array.from({ length: 1 + (index % 2) }, () => wordOf(Math.floor((rarest + 1) ** random()) - 1))),
    ],
    near: index % 4 < 2 ? { x: spread(), z: spread() } : undefined,
  }));
}

async function measure(stack: Stack, notes: Note[], queries: Query[]): Promise<{ p95: number; agreement: number }> {
  const mcp = await stack.mcp();
  const times: number[] = [];
  const found: number[][] = [];
  // The first pass warms the services and the database's cache.
  for (const { words, near } of [...queries, ...queries]) {
    const start = performance.now();
    const result = await mcp.callTool({
      name: 'recall',
      arguments: { query: words.join(' '), ...(near && { ...near, y: 0 }) },
    });
    times.push(performance.now() - start);
    if (result.isError) throw new Error(JSON.stringify(result.content));
    found.push((result.structuredContent as { lines: string[] }).lines.map((line) => parseInt(line.slice(1)) - 1));
  }
  const best = queries.slice(0, COMPARED).map((query) => exhaustiveTop(notes, query));
  const agreed = best.flatMap((top, index) => top.filter((note) => found[index]?.includes(note)));
  const p95 = times.slice(-QUERIES).sort((a, b) => a - b)[Math.floor(QUERIES * 0.95)] ?? NaN;
  return { p95, agreement: (100 * agreed.length) / best.flat().length };
}

/** `recall` over MCP, in a world of 10,000 memories and then of 100,000. */
export async function benchRecall(): Promise<Figure[]> {
  const stack = await Stack.start({
    servers: { default: { 'world-id': WORLD, bot: { enabled: false } } },
    gateway: { 'requests-per-minute': 1_000_000 },
  });
  try {
    const random = seeded(1);
    const notes = makeNotes(100_000, random);
    const sets = [
      { name: 'any words', queries: makeQueries(4_999, random), before: 0 },
      { name: 'the 10 commonest words', queries: makeQueries(10, random), before: 0 },
    ];
    await load(stack, notes, 0, 10_000);
    for (let pass = 0; pass < 3; pass++) await measure(stack, [], makeQueries(100, random));
    for (const set of sets) set.before = (await measure(stack, notes.slice(0, 10_000), set.queries)).p95;
    await load(stack, notes, 10_000, 100_000);
    const figures: Figure[] = [];
    for (const { name, queries, before } of sets) {
      const { p95, agreement } = await measure(stack, notes, queries);
      figures.push(
        atMost(`recall p95 at 100,000, ${name}`, p95, 'ms', 20),
        atMost('  against its p95 at 10,000', p95 / before, 'times', 3),
        {
          name: '  top 10 shared with an exhaustive ranking',
          value: agreement,
          unit: '%',
          target: 'at least 90',
          met: agreement >= 90,
        },
      );
    }
    return figures;
  } finally {
    await stack.stop();
  }
}
