import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './stack.ts';

/** The example under that heading in the manual, as `rule_add` takes it. */
export function documentedRule(heading: string): { on: unknown; code: string } {
  const section = readFileSync(join(ROOT, 'docs/rules.md'), 'utf8').split(`### ${heading}\n`)[1] ?? '';
  const [, on, code] = /```json\n(.*?)```\s+```ts\n(.*?)```/s.exec(section) ?? [];
  if (!on || !code) throw new Error(`The manual has no rule under "${heading}"`);
  return { on: JSON.parse(on), code };
}
