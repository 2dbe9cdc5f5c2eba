import type { Page } from '@lodewright/contracts';
import { rest, type Target } from './gateway-client.ts';
import { printJson, printLine } from './terminal.ts';

interface Token {
  id: string;
  name: string;
  role: string;
  servers: string[] | null;
  plainText: boolean;
  revokedAt: string | null;
}

type Options = Target & { json?: boolean };

/** No error, since a token may be made before its server is added. */
async function warnOfUnknown(servers: string[], target: Target): Promise<void> {
  const { servers: known } = await rest<{ servers: string[] }>(target, 'GET', '/v1/me');
  const unknown = servers.filter((id) => !known.includes(id));
  if (unknown.length === 0) return;
  console.error(
    `Warning: the settings have no server ${unknown.join(', ')}. They have: ${known.slice(0, 50).join(', ')}.`,
  );
}

export async function createToken(
  options: Options & { name?: string; role: string; servers?: string; plainText?: boolean },
): Promise<void> {
  const { name, role, plainText } = options;
  const servers = options.servers?.split(/[\s,]+/).filter(Boolean);
  if (servers) await warnOfUnknown(servers, options);
  const created = await rest<Token & { token: string }>(options, 'POST', '/v1/tokens', {
    name,
    role,
    servers,
    plainText,
  });
  if (options.json) return printJson(created);
  console.error(`Created the ${created.role} token ${created.id}. Its secret is shown only now:`);
  printLine(created.token);
}

export async function listTokens(options: Options): Promise<void> {
  const items: Token[] = [];
  for (let cursor: string | null = '0'; cursor;) {
    const page: Page<Token> = await rest(options, 'GET', `/v1/tokens?limit=200&cursor=${cursor}`);
    items.push(...page.items);
    cursor = page.next;
  }
  if (options.json) return printJson({ items, next: null });
  for (const { id, role, name, servers, plainText, revokedAt } of items) {
    const notes = [servers && `only ${servers.join(', ')}`, plainText && 'plain text', revokedAt && 'revoked'].filter(
      Boolean,
    );
    printLine(`${id}  ${role.padEnd(8)}  ${name}${notes.length > 0 ? `  (${notes.join('; ')})` : ''}`);
  }
}

export async function revokeToken(id: string, options: Options): Promise<void> {
  const token = await rest<Token>(options, 'DELETE', `/v1/tokens/${encodeURIComponent(id)}`);
  if (options.json) printJson(token);
  else printLine(`Revoked ${token.name} (${token.id}).`);
}
