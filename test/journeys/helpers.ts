import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import type { Workbench } from './fixtures';

export async function goTo(page: Page, step: string) {
  await page.getByRole('navigation', { name: 'Steps' }).getByRole('button', { name: step }).click();
}

async function inBothThemes(page: Page, look: (theme: string) => Promise<unknown>) {
  for (const theme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme: theme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveAttribute('data-theme', theme);
    await look(theme);
  }
}

/** No serious or critical finding of axe, in either theme. */
export async function expectAccessible(page: Page) {
  await inBothThemes(page, async (theme) => {
    // Electron cannot open the blank page that axe otherwise finishes its run in.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const findings = serious.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    );
    expect(findings, `in the ${theme} theme`).toEqual([]);
  });
}

/** Writes a screenshot in each theme into the folder SONDE_SHOTS, where that is set. */
export async function snap(page: Page, name: string) {
  const folder = process.env.SONDE_SHOTS;
  if (!folder) return;
  await inBothThemes(page, async (theme) => {
    await page.waitForTimeout(500);
    await page.screenshot({ path: join(folder, `${name}-${theme}.png`) });
  });
}

/** Opens a graph file that needs no choices, and goes to a step. */
export async function openGraph(workbench: Workbench, path: string, step: string) {
  const { page } = workbench;
  await workbench.choose(path, () => page.getByRole('button', { name: 'Open a file…' }).click());
  await expect(page.getByRole('contentinfo')).toContainText(/\d nodes/, { timeout: 60_000 });
  await goTo(page, step);
}

/** A square grid, as CSV. */
export function gridEdges(side: number) {
  const lines = ['source,target'];
  for (let node = 0; node < side * side; node++) {
    if ((node + 1) % side > 0) lines.push(`${node},${node + 1}`);
    if (node + side < side * side) lines.push(`${node},${node + side}`);
  }
  return lines.join('\n');
}
