import { join } from 'node:path';
import { writePrivateFile } from '../data-folder/private-file.ts';
import { keptSecret, newSecret } from '../data-folder/secret.ts';
import { getLocal } from './local-request.ts';

const PREFIX = 'lw_';
const pathIn = (dataDir: string): string => join(dataDir, 'admin-token');

export const keptAdminToken = (dataDir: string): string => keptSecret(pathIn(dataDir), PREFIX);

export function replaceAdminToken(dataDir: string): string {
  const token = PREFIX + newSecret();
  writePrivateFile(pathIn(dataDir), `${token}\n`);
  return token;
}

export async function isRevoked(gatewayUrl: string, token: string): Promise<boolean> {
  return (await getLocal(`${gatewayUrl}/v1/servers`, { authorization: `Bearer ${token}` }))?.status === 401;
}
