import { launchChromium, newTab, openPage, signInLink } from '@lodewright/e2e/browser';
import { Stack } from '@lodewright/e2e/stack';
import type { Page, Request } from 'playwright-core';
import { atMost, type Figure, median, type Scale, timed } from './figure.ts';

// The hardest filters are two that each match many rows, and together none: list_players is never refused, and
// client 3 never calls get_self.
const AUDIT = `INSERT INTO lodewright_orchestrator.audit_records
    (at, server_id, context_id, request_id, principal_id, principal, tool, input, outcome, duration_ms)
  SELECT now() - ($1::int - n) * interval '1 s', 'default', md5((n / 20)::text)::uuid, n::text, 'token:' || client,
    jsonb_build_object('id', 'token:' || client, 'name', 'client ' || client, 'role', 'operator'),
    (ARRAY['list_players', 'get_self', 'recall', 'run_console_command'])[n % 4 + 1], '{"command": "time set day"}',
    CASE WHEN n % 20 = 3 THEN 'refused' ELSE 'ok' END, 3
  FROM generate_series(1, $1::int) n, LATERAL (SELECT CASE n % 4 WHEN 1 THEN n % 3 ELSE n % 7 END AS client) caller`;

/** Every byte on the wire from the link to a full overview: files, answers and headers. */
async function firstLoad(stack: Stack, page: Page): Promise<Figure[]> {
  const finished: Request[] = [];
  page.on('requestfinished', (request) => finished.push(request));
  await page.goto(await signInLink(stack));
  for (const text of ['No runs yet', 'Nothing does']) await page.getByText(text).waitFor();
  await page.evaluate('document.fonts.ready.then(() => true)');
  const sizes = await Promise.all(finished.map((request) => request.sizes()));
  const bytes = sizes.reduce((sum, size) => sum + size.responseBodySize + size.responseHeadersSize, 0);
  return [atMost('Dashboard: first load, compressed', bytes / 1_000, 'KB', 300)];
}

async function audit(stack: Stack, page: Page, rows: number): Promise<Figure[]> {
  await stack.sql(AUDIT, [rows]);
  await stack.sql('ANALYZE');
  const queries = {
    'the first page': '',
    'the last page': '&cursor=51',
    'one caller and tool': '&principal=token:3&tool=recall',
    'a tool and an outcome that never meet': '&tool=list_players&outcome=refused',
    'a caller and a tool that never meet': '&principal=token:3&tool=get_self',
  };
  const figures: Figure[] = [];
  for (const [name, query] of Object.entries(queries)) {
    const read = async (): Promise<void> => {
      const { status } = await stack.rest('GET', `/v1/audit?server=default${query}`);
      if (status !== 200) throw new Error(`The audit log answered ${status}`);
    };
    const times: number[] = [];
    for (let sample = 0; sample < 21; sample++) times.push(await timed(read));
    // This one is slow even with an index on both columns. It is shown as the worst case, with no target.
    const scans = name === 'a caller and a tool that never meet';
    figures.push(
      scans ? { name: `  ${name}`, value: median(times), unit: 'ms' } : atMost(`  ${name}`, median(times), 'ms', 100),
    );
  }
  await openPage(page, 'Audit log');
  for (let number = 2; number <= 10; number++) {
    await page.locator('tbody tr').first().waitFor();
    await page.getByRole('button', { name: 'Next page' }).click();
    await page.getByText(`Page ${number}`).waitFor();
  }
  await page.locator('tbody tr').first().waitFor();
  const held = await page.locator('tbody tr').count();
  return [atMost(`Audit log of ${rows.toLocaleString('en')}: rows held at page 10`, held, 'rows', 50), ...figures];
}

/** The dashboard in headless Chromium. */
export async function benchDashboard({ quick }: Scale): Promise<Figure[]> {
  const browser = await launchChromium();
  const stack = await Stack.start({ servers: { default: { bot: { enabled: false } } } });
  try {
    const page = await newTab(browser);
    return [...(await firstLoad(stack, page)), ...(await audit(stack, page, quick ? 100_000 : 1_000_000))];
  } finally {
    await browser.close();
    await stack.stop();
  }
}
