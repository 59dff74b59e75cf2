// From a key press in the Label step to the next node and the recoloured graph, in Chromium.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { gridGraph } from '../core/graph/generators';
import { createRandom, shuffle } from '../core/random';
import config from '../playwright.config';
import { launchBrowserHost } from '../test/journeys/hosts/browser';
import { scratchPath, writeEdges } from './support/graphs';
import { isWanted, options } from './support/options';
import { sonde, timeProcess } from './support/process';
import { startTable } from './support/table';

const ANSWERS = 7 * options.runs;
/** About as fast as anyone reads a node and answers. */
const PAUSE_MS = 400;
const PATIENCE_MS = 900_000;

interface Case {
  edges: string;
  /** A node table, whose columns the model then uses. */
  nodes?: string;
  /** Each node's class, as a digit. It serves as a value too. */
  truth: Map<string, string>;
}

/** When each thing last happened, by the page's clock. */
interface Moments {
  key: number;
  node?: number;
  colours?: number;
  replanned?: number;
}

function shared(name: string): () => Case {
  return () => {
    const folder = join(options.shared, 'data/graphs', name);
    const rows = readFileSync(join(folder, 'nodes.csv'), 'utf8').trim().split('\n').slice(1);
    return { edges: join(folder, 'edges.csv'), truth: new Map(rows.map((row) => row.split(',') as [string, string])) };
  };
}

function attributed(name: string): () => Case {
  return () => {
    const folder = join(options.shared, 'data/attributed', name);
    const nodes = join(folder, 'nodes.csv');
    const rows = readFileSync(nodes, 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((row) => row.split(',', 2));
    const classes = [...new Set(rows.map(([, label]) => label))];
    return {
      edges: join(folder, 'edges.csv'),
      nodes,
      truth: new Map(rows.map(([id, label]) => [id, String(classes.indexOf(label))])),
    };
  };
}

/** Three classes in upright bands. */
function grid(side: number): () => Case {
  return () => {
    const bands = Array.from({ length: side * side }, (_, node) => Math.floor((3 * (node % side)) / side));
    const truth = new Map(bands.map((band, node) => [String(node), String(band)]));
    return { edges: writeEdges(`grid-${side}`, gridGraph(side, side)), truth };
  };
}

const cases = {
  cora: shared('cora'),
  'cora-text': attributed('cora'),
  'facebook-text': attributed('facebook'),
  pubmed: shared('pubmed'),
  'github-social': shared('github-social'),
  'grid-316': grid(316),
  'grid-1000': grid(1000),
};

function makeProject({ edges, nodes, truth }: Case, goal: string, labels: number): string {
  const [project, table] = [scratchPath('labelled.sonde'), scratchPath('labels.csv')];
  const known = shuffle([...truth], createRandom(0)).slice(0, labels);
  writeFileSync(table, `id,label\n${known.join('\n')}\n`);
  timeProcess(
    sonde(
      'new',
      edges,
      ...(nodes ? ['--nodes', nodes, '--attributes', 'words'] : []),
      '--goal',
      goal,
      '--out',
      project,
      '--force',
    ),
  );
  timeProcess(sonde('label', project, '--labels', table, '--goal', goal));
  return project;
}

/** Runs in the page. A change counts from the frame that shows it. */
function watchMoments(): void {
  const moments = ((window as unknown as { moments: Moments }).moments = { key: 0 } as Moments);
  const [canvas, idOf] = [CanvasRenderingContext2D.prototype, '[data-testid=subject]'];
  const { putImageData } = canvas;
  let asked: string | null | undefined;
  addEventListener(
    'keydown',
    ({ timeStamp }) => {
      asked = document.querySelector(idOf)?.textContent;
      Object.assign(moments, { key: timeStamp, node: undefined, colours: undefined, replanned: undefined });
    },
    { capture: true },
  );
  canvas.putImageData = function (this: CanvasRenderingContext2D, image: ImageData, x: number, y: number): void {
    putImageData.call(this, image, x, y, 0, 0, image.width, image.height);
    requestAnimationFrame(() => (moments.colours ??= performance.now()));
  };
  new MutationObserver(() => {
    if (document.querySelector(idOf)?.textContent === asked) return;
    const announced = document.querySelector('[data-testid=next]') !== null;
    requestAnimationFrame(() => {
      moments.node ??= performance.now();
      if (announced) moments.replanned ??= performance.now();
    });
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}

async function answerOne(page: Page, { truth }: Case): Promise<Required<Moments>> {
  const field = page.getByLabel('Answer', { exact: true });
  await field.fill(truth.get(await page.getByTestId('subject').innerText())!);
  await page.waitForTimeout(PAUSE_MS);
  await page.keyboard.press('Enter');
  const done = await page.waitForFunction(
    () => {
      const { moments } = window as unknown as { moments: Moments };
      return moments.node && moments.colours && moments.replanned ? moments : undefined;
    },
    undefined,
    { polling: 200 },
  );
  return (await done.jsonValue()) as Required<Moments>;
}

/** The median, and the worst in brackets. */
function summary(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b).map(Math.round);
  return `${sorted[sorted.length >> 1]} ms (${sorted.at(-1)})`;
}

const browser = await chromium.launch(config.use!.launchOptions);
const row = startTable('graph', 'goal', 'labels', 'next node', 'recoloured', 'replanned');
for (const [name, load] of Object.entries(cases).filter(([name]) => isWanted(name))) {
  const graph = load();
  for (const goal of ['classes', 'values']) {
    for (const labels of [10, 1000]) {
      const folder = scratchPath(`${name}-${goal}-${labels}`);
      mkdirSync(folder);
      const context = await browser.newContext({ viewport: config.use!.viewport });
      context.setDefaultTimeout(PATIENCE_MS);
      // The functions that are sent to the page keep the name-preserving calls that tsx puts in.
      await context.addInitScript('window.__name = (value) => value');
      const host = await launchBrowserHost(context, { folder, watch() {} });
      try {
        const { page } = host;
        await host.choose(makeProject(graph, goal, labels), () => page.getByText('Open a file…').click());
        await page.getByLabel('Budget', { exact: true }).waitFor();
        await page.evaluate(watchMoments);
        await page.getByRole('navigation', { name: 'Steps' }).getByRole('button', { name: 'Label' }).click();
        await page.getByTestId('next').waitFor();
        // The graph starts behind the node's own view.
        await page.keyboard.press(';');
        await page.getByRole('progressbar').first().waitFor({ state: 'detached' });

        const all: Required<Moments>[] = [];
        for (let count = 0; count < ANSWERS; count++) all.push(await answerOne(page, graph));
        const since = (moment: keyof Moments): string => summary(all.map((each) => each[moment] - each.key));
        row(name, goal, labels, since('node'), since('colours'), since('replanned'));
      } finally {
        await host.stop('SIGTERM');
        await context.close();
      }
    }
  }
}
await browser.close();
