import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect } from '@jest/globals';
import type { AxeResults } from 'axe-core';
import type { Locator, Page } from 'playwright-core';
import { until } from '../../support/index.js';

type Scope = Page | Locator;
type Name = string | RegExp;

const byRole = (role: Parameters<Page['getByRole']>[0]) => (scope: Scope, name: Name) =>
  scope.getByRole(role, { name, exact: true });

export const button = byRole('button');
export const menuItem = byRole('menuitem');
/** A caster's card by their name, or a log entry by its headline. */
export const article = byRole('article');
export const region = byRole('region');
/** "Outbox", "Connection" or "Reveal". */
export const status = byRole('status');
export const field = (scope: Scope, label: Name) => scope.getByLabel(label, { exact: true });
export const dialog = (page: Page) => page.getByRole('dialog').last();

export const press = (scope: Scope, name: Name) => button(scope, name).or(menuItem(scope, name)).click();
export const sees = (scope: Scope, text: Name) => scope.getByText(text).first().waitFor();
export const gone = (locator: Locator) => locator.first().waitFor({ state: 'detached' });

/** Presses a button in the topmost dialog, and waits until no dialog is left. */
export async function finish(page: Page, verb: string): Promise<void> {
  await press(dialog(page), verb);
  await gone(page.getByRole('dialog'));
}

/** Waits for `read` to give a value, and fails with the last one that it gave. */
export async function becomes(read: () => Promise<unknown>, wanted: unknown): Promise<void> {
  let last: unknown;
  await until('a value', async () => JSON.stringify((last = await read())) === JSON.stringify(wanted)).catch(
    (thrown) => expect(last ?? thrown).toEqual(wanted),
  );
}

/** Waits for a caster's first gauge to read as a screen reader would say it. */
export const gaugeReads = (page: Page, caster: string, wanted: string) =>
  becomes(() => article(page, caster).getByRole('meter').first().getAttribute('aria-valuetext'), wanted);

const AXE = createRequire(import.meta.url).resolve('axe-core/axe.min.js');

/** Runs in the page. */
async function seriousFindings(): Promise<string[]> {
  // `region` walks the whole page, and its findings are never serious.
  const options = { resultTypes: ['violations'], rules: { region: { enabled: false } } };
  const { violations }: AxeResults = await (window as any).axe.run(options);
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/**
 * Fails on serious findings of axe, and on a page that is wider than its device.
 * With SPELLSTREAM_SCREENSHOTS set to a folder, it also leaves a picture there to look at.
 */
export async function expectAccessible(page: Page, state: string): Promise<void> {
  const folder = process.env.SPELLSTREAM_SCREENSHOTS;
  if (folder) await page.screenshot({ path: `${folder}/${state}.png` });
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(readFileSync(AXE, 'utf8'));
  const findings = (await page.evaluate(seriousFindings)).map((finding) => `${state}: ${finding}`);
  if ((await page.evaluate(() => document.documentElement.scrollWidth)) > page.viewportSize()!.width)
    findings.push(`${state}: scrolls sideways`);
  expect(findings).toEqual([]);
}
