import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { cleanEnvironment, type Stack } from './stack.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

export const NO_CHROMIUM = 'There is no Chromium. Install it or Chrome, or set CHROMIUM_PATH to its program.';

export function findChromium(): string | undefined {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return process.env.CHROMIUM_PATH || [...onPath, MAC_CHROME].find((path) => existsSync(path));
}

/** A browser that can reach loopback and nothing else. */
export async function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(NO_CHROMIUM);
  // Loaded here, so that the other benchmarks do not carry it.
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath,
    env: cleanEnvironment(),
    args: [
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      '--no-proxy-server',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-domain-reliability',
      '--disable-sync',
      '--no-pings',
    ],
  });
}

/** A tab of a browser that has never been used. */
export async function newTab(browser: Browser, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, ...options });
  page.setDefaultTimeout(20_000);
  return page;
}

export async function signInLink(stack: Stack, token?: string): Promise<string> {
  const { body } = await stack.rest<{ path: string }>('POST', '/v1/sign-in/links', undefined, token);
  return stack.connection.url + body.path;
}

export async function openPage(page: Page, title: string): Promise<void> {
  await page.getByRole('navigation').getByRole('link', { name: title }).click();
  await page.getByRole('heading', { level: 1, name: title }).waitFor();
}

interface Violation {
  id: string;
  impact?: string | null;
  nodes: { html: string }[];
}

/** What axe rates as serious or critical on the page as it is. It is evaluated, since the page's policy admits no script. */
export async function seriousFaults(page: Page): Promise<string[]> {
  const { source } = (await import('axe-core')).default;
  if (!(await page.evaluate<boolean>('"axe" in window'))) await page.evaluate(source);
  const violations = await page.evaluate<Violation[]>(
    'axe.run({ resultTypes: ["violations"] }).then((found) => found.violations)',
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}
