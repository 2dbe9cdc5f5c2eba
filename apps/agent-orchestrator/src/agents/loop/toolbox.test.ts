import { findTool, jsonSchemasOf, TOOLS } from '@lodewright/tools';
import { expect, it } from 'vitest';
import { Toolbox } from './toolbox.ts';

const ALL = { hasBot: true, hasDirectories: true };
const onDemand = (tools = TOOLS) => new Toolbox(tools, { ...ALL, everyday: [] });
const described = (toolbox, ...names) => toolbox.ownOutcome({ name: 'describe_tools', input: { names } }).result;

it('shows every argument of every tool but `bot` and `bots`, with nothing that only validation needs', () => {
  for (const tool of TOOLS) {
    const [{ parameters }] = described(onDemand(), tool.name).tools;
    const { properties, required } = jsonSchemasOf(tool).input;
    expect(Object.keys(parameters.properties)).toEqual(Object.keys(properties).filter((name) => !/^bots?$/.test(name)));
    expect(parameters.required).toEqual(required);
    expect(JSON.stringify(parameters)).not.toMatch(
      /"(pattern|format|propertyNames|exclusiveMinimum|m..Length|m..Items)":["\d{]|"maximum":\d{5}|"additionalProperties":false/,
    );
  }
  // A reference would be dropped, and leave its field with no shape.
  expect(JSON.stringify(TOOLS.map((tool) => jsonSchemasOf(tool).input))).not.toMatch(/"(\$ref|allOf|prefixItems)"/);
});

it('takes no more room for a thousand more tools, and still finds them', () => {
  const more = Array.from({ length: 1_000 }, (_, index) => ({ ...findTool('goal_list'), name: `tool_${index}` }));
  const toolbox = onDemand([...TOOLS, ...more]);
  expect(JSON.stringify(toolbox.offered).length).toBeLessThan(2_000);
  expect(described(toolbox, 'goals').tools.at(-1).name).toBe('tool_999');
});

it('describes only what the run may call', () => {
  expect(described(onDemand([findTool('recall')]), 'undo')).toEqual({ tools: [], unknown: ['undo'] });
});

it('answers a wrong guess at the arguments with the right form', () => {
  const toolbox = onDemand();
  const call = toolbox.unwrap({ id: '1', name: 'call_tool', input: { name: 'obtain', input: '{"thing": "dirt"}' } });
  expect(call).toEqual({ id: '1', name: 'obtain', input: { thing: 'dirt' } });
  const { content } = toolbox.answerTo(call, { error: { code: 'invalid_input', message: 'No.' } });
  expect(JSON.parse(content).tool.parameters.required).toEqual(['item']);
});

it.each([
  ['call_tool', { input: {} }, 'invalid_input'],
  ['describe_tools', { names: 'undo' }, 'invalid_input'],
  ['read_page', { result: 1, page: 2 }, 'not_found'],
])('refuses %s with %j', (name, input, code) => {
  const toolbox = onDemand();
  expect(toolbox.ownOutcome(toolbox.unwrap({ name, input })).error.code).toBe(code);
});

it.each([
  ['memorise', 'remember'],
  ['remember', 'memorise'],
  ['get_memories', 'recall'],
  ['forget_memory', 'memory_update'],
  ['toss_item', 'give_to_player'],
])('%s says when to use %s', (name, other) => {
  expect(findTool(name).description).toContain(`use ${other}`);
});
