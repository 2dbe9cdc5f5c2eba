import { findGateway, rest, type Target } from './gateway-client.ts';
import { printJson, printLine } from './terminal.ts';

export async function printDashboardLink(options: Target & { json?: boolean }): Promise<void> {
  const { path, expiresAt } = await rest<{ path: string; expiresAt: string }>(options, 'POST', '/v1/sign-in/links');
  const url = findGateway(options).url + path;
  if (options.json) return printJson({ url, expiresAt });
  console.error('This link signs one browser in, within an hour:');
  printLine(url);
}
