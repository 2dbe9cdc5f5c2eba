import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { TOOLS, TOOLS_IN_RULES, toolsFor } from './catalogue.ts';
import { signatureOf } from './signature.ts';
import { kindOf, wording } from './text-kinds.ts';
import { broadcastMessage } from './toolsets/server.ts';

/** The paths in an output schema where text of no declared kind could come out. */
function undeclared(schema, path) {
  const def = schema._zod.def;
  if (['id', 'uuid', 'account', 'wording', 'player-text', 'callers-own'].includes(kindOf(schema))) return [];
  if (['number', 'boolean', 'null', 'enum', 'literal'].includes(def.type)) return [];
  if (def.innerType) return undeclared(def.innerType, path);
  if (def.type === 'array') return undeclared(def.element, `${path}[]`);
  if (def.type === 'union') return def.options.flatMap((option) => undeclared(option, path));
  if (def.type === 'record')
    return [...undeclared(def.keyType, `${path}.KEY`), ...undeclared(def.valueType, `${path}.*`)];
  if (def.type !== 'object' || def.catchall) return [path];
  return Object.entries(def.shape).flatMap(([key, field]) => undeclared(field, `${path}.${key}`));
}

describe("every string in a tool's output", () => {
  it.each([...TOOLS, ...TOOLS_IN_RULES].map((tool) => [tool.name, tool]))('has a declared kind in %s', (name, tool) => {
    expect(undeclared(tool.output, name)).toEqual([]);
  });

  it('is found by that walk when it has none', () => {
    const schema = z.object({ a: z.array(z.string().nullable()), b: z.record(z.string(), wording()), c: z.unknown() });
    expect(undeclared(schema, 'x')).toEqual(['x.a[]', 'x.b.KEY', 'x.c']);
  });
});

it('makes every tool of the console toolset privileged, and gives a viewer none that writes', () => {
  expect(new Set(toolsFor({ role: 'operator' }, ['console']).map((tool) => tool.effect))).toEqual(
    new Set(['privileged']),
  );
  expect(new Set(toolsFor({ role: 'viewer' }, null).map((tool) => tool.effect))).toEqual(new Set(['read']));
});

it('gives the companion its six toolsets and nothing privileged, whatever is asked for', () => {
  const tools = toolsFor({ role: 'companion', toolsets: ['console'] }, null);
  expect([...new Set(tools.map((tool) => tool.toolset))].sort().join()).toBe('body,crafting,goals,jobs,map,memory');
  expect(tools.filter((tool) => tool.effect === 'privileged' || tool.taints)).toEqual([]);
});

it('gives the toolset admin to operators and admins alone, and erasing to admins', () => {
  const namesFor = (role) => toolsFor({ role, toolsets: ['admin'] }, ['admin']).map(({ name }) => name);
  expect(['viewer', 'vote-winner', 'companion', 'triage', 'body'].flatMap(namesFor)).toEqual([]);
  expect(namesFor('admin').filter((name) => !namesFor('operator').includes(name))).toEqual(['erase_history']);
});

it('writes a tool as a TypeScript method', () => {
  expect(signatureOf(broadcastMessage)).toBe(
    'broadcast_message(input: { message: string; player?: string }): Promise<{ recipients: number }>',
  );
});
