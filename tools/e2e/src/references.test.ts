// The references are written from the definitions. After a change, update them with: npm test -- references --update
import { settingsShape } from '@lodewright/config';
import { jsonSchemasOf, signatureOf, TOOLS, TOOLSETS } from '@lodewright/tools';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { withModuleDrawings } from './rig/module-drawing.ts';
import { ROOT, Stack } from './rig/stack.ts';

const cell = (text = '') => text.replaceAll('|', '\\|').replaceAll('<', '&lt;');
const code = (value) => `\`${JSON.stringify(value)}\``;

function range({ enum: words, minimum, maximum }) {
  if (words) return ` One of ${words.map((word) => `\`${word}\``).join(', ')}.`;
  return maximum < Number.MAX_SAFE_INTEGER && minimum !== undefined ? ` From ${minimum} to ${maximum}.` : '';
}

function settingRows(shape, path) {
  if (shape.type !== 'object') {
    return [
      `| \`${path.join('.')}\` | ${'default' in shape ? code(shape.default) : ''} | ${cell(shape.description)}${range(shape)} |`,
    ];
  }
  return Object.entries(shape.properties ?? { ID: shape.additionalProperties }).flatMap(([key, child]) =>
    settingRows(child, [...path, key]),
  );
}

function toolSection(tool) {
  const fields = Object.entries(jsonSchemasOf(tool).input.properties ?? {})
    .filter(([, field]) => field.description)
    .map(([name, field]) => `- \`${name}\`: ${cell(field.description)}\n`);
  return `### \`${tool.name}\` (${tool.effect})\n\n${cell(tool.description)}\n\n\`\`\`ts\n${signatureOf(tool)}\n\`\`\`\n${fields.length > 0 ? '\n' : ''}${fields.join('')}`;
}

it('keeps the reference of settings current', async () => {
  const page = [
    '# Every setting\n',
    'This page lists every key of `lodewright.yml`, and is generated from the schema. [Change a setting](../settings.md) is the guide.\n',
    '| Key | Default | Meaning |\n| --- | --- | --- |',
    ...settingRows(settingsShape, []),
  ];
  await expect(`${page.join('\n')}\n`).toMatchFileSnapshot('../../../docs/reference/settings.md');
});

it('keeps the reference of tools current', async () => {
  const page = [
    '# Every tool\n',
    'This page lists what a model, an MCP client or a script can call, and is generated from the definitions. `GET /v1/tools` has the full JSON schemas, with limits.\n',
    ...TOOLSETS.flatMap((toolset) => [
      `## Toolset \`${toolset}\`\n`,
      ...TOOLS.filter((tool) => tool.toolset === toolset).map(toolSection),
    ]),
  ];
  await expect(page.join('\n')).toMatchFileSnapshot('../../../docs/reference/tools.md');
});

function routeRow(method, path, { summary, description = 'anyone', parameters, requestBody }) {
  const { properties = {}, required = [] } = requestBody?.content['application/json']?.schema ?? {};
  const takes = [
    ...parameters.filter((parameter) => parameter.in === 'query').map(({ name }) => `?${name}`),
    ...Object.keys(properties).map((name) => (required.includes(name) ? name : `[${name}]`)),
  ];
  const role = /role (\w+)/.exec(description)?.[1] ?? description;
  return `| \`${method.toUpperCase()} ${path}\` | ${role} | ${cell(summary)} | ${takes.map((name) => `\`${name}\``).join(' ')} |`;
}

it('keeps the reference of REST current', async () => {
  const stack = await Stack.start({ servers: { default: { bot: { enabled: false } } } });
  const { paths } = (await stack.rest('GET', '/openapi.json').finally(() => stack.stop())).body;
  const page = [
    '# Every route\n',
    'This page lists the routes of the REST API. It is generated from `/openapi.json`, which also has the schemas, as has `/docs` on a running gateway. `?name` goes in the query,',
    'the rest in a JSON body, and `[name]` may be left out. A higher role may do all that a lower one may.',
    '[MCP and REST](api.md) covers tokens, paging and errors.\n',
    '| Route | Role | Does | Takes |',
    '| --- | --- | --- | --- |',
    ...Object.entries(paths)
      .filter(([path]) => !/\/tools\/\w+$/.test(path))
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flatMap(([path, methods]) => Object.entries(methods).map(([method, route]) => routeRow(method, path, route))),
  ];
  await expect(`${page.join('\n')}\n`).toMatchFileSnapshot('../../../docs/reference/rest.md');
});

it('keeps the drawings of the modules current', async () => {
  const path = join(ROOT, 'docs/architecture.md');
  await expect(await withModuleDrawings(readFileSync(path, 'utf8'), ROOT)).toMatchFileSnapshot(path);
});
