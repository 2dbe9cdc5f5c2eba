import type { z } from 'zod';
import type { DeclaredEndpoint } from '../http/endpoint.ts';
import { jsonSchema, withEachTool } from './openapi.ts';

const STYLE = `:root{color-scheme:light dark;font:16px/1.5 system-ui,sans-serif}
body{max-width:60rem;margin:2rem auto;padding:0 1rem}details{border-top:1px solid #8884;padding:.5rem 0}
summary{cursor:pointer;overflow-wrap:anywhere}small{opacity:.7}pre{background:#8882;padding:.75rem;overflow:auto;max-height:24rem}`;

const escape = (text: string): string => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

function block(title: string, schema: z.ZodType | string | undefined): string {
  if (!schema) return '';
  const text = typeof schema === 'string' ? schema : JSON.stringify(jsonSchema(schema), null, 2);
  return `<h4>${title}</h4><pre>${escape(text)}</pre>`;
}

/** A page with no script and no outside request. */
export function docsPage(endpoints: DeclaredEndpoint[]): string {
  const sections = withEachTool(endpoints).map(
    ({ method, path, role, summary, query, body, returns }) =>
      `<details><summary><code><b>${method}</b> ${path}</code> <small>${role}</small></summary><p>${escape(summary)}</p>` +
      `${block('Query', query)}${block('Body', body)}${block('Answer', returns)}</details>`,
  );
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Lodewright REST API</title><style>${STYLE}</style><h1>Lodewright REST API</h1>
<p>Send <code>Authorization: Bearer TOKEN</code>. Each route shows the least role that it needs. Errors are RFC 9457
problems with a <code>code</code>. MCP is at <code>/mcp</code>. For programs there is <a href="openapi.json">openapi.json</a>.</p>
${sections.join('\n')}</html>`;
}
