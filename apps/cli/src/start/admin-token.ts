import { join } from 'node:path';
import { writePrivateFile } from '../data-folder/private-file.ts';
import { keptSecret, newSecret } from '../data-folder/secret.ts';
import { askLocal } from './local-request.ts';

const PREFIX = 'lw_';
const pathIn = (dataDir: string): string => join(dataDir, 'admin-token');

export const keptAdminToken = (dataDir: string): string => keptSecret(pathIn(dataDir), PREFIX);

export function replaceAdminToken(dataDir: string): string {
  const token = PREFIX + newSecret();
  writePrivateFile(pathIn(dataDir), `${token}\n`);
  return token;
}

export async function isRevoked(gatewayUrl: string, token: string): Promise<boolean> {
  return (await askLocal(`${gatewayUrl}/v1/servers`, { authorization: `Bearer ${token}` }))?.status === 401;
}

/** A link that signs in once. Failing that, the page that asks for a token. */
export async function dashboardLink(gatewayUrl: string, token: string): Promise<string> {
  const answer = await askLocal(`${gatewayUrl}/v1/sign-in/links`, { authorization: `Bearer ${token}` }, 'POST');
  return gatewayUrl + (answer?.status === 201 ? (JSON.parse(answer.body) as { path: string }).path : '/');
}
