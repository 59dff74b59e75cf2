// How often the intervals of audits hold the true totals, and how often a search that may stop has its recall.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { drawSample } from '../core/audit/draw';
import { fewestThatMiss, levelFor, pValue } from '../core/audit/recall';
import { questionOf, type GoalId, type Question } from '../core/contract';
import { probabilityOf, type ClassResult } from '../core/goals/estimates';
import { mean } from '../core/linalg/statistics';
import { sum } from '../core/linalg/vectors';
import { createRandom, shuffle } from '../core/random';
import { conclude } from '../core/workflows/conclusions/conclusions';
import { drawAudit } from '../core/workflows/conclusions/draw-audit';
import { SondeService } from '../main/service';
import { connectLocally, type LocalClient } from '../main/service/local-client';
import { scratchPath } from './support/graphs';
import { isWanted, options } from './support/options';
import { startTable } from './support/table';

const AUDITS = 200;
const AUDIT_SIZE = 100;
const SIMULATED_REVIEWS = 1000;
const POSITIVE = /^(1|True|bad)$/;

const sets: Record<GoalId, string[]> = {
  values: ['county-votes', 'county-income', 'chicago-roads', 'twitch-views', 'meuse', 'ozone', 'water'],
  classes: ['cora', 'citeseer', 'facebook', 'blogcatalog', 'wisconsin', 'chameleon'],
  positives: ['twitch-partners', 'bitcoin-later', 'review-software', 'review-nudging', 'review-depression'],
};
const percent = (share: number): string => `${Math.round(100 * share)}%`;

interface Opened extends LocalClient {
  host: SondeService;
  truth: Map<string, string | number>;
  question(): Question;
  /** Answers so many of the queue's next checks. */
  check(count: number): Promise<void>;
}

/** A project on a set without its truth, with all attributes. A search starts from one known node of each kind. */
async function open(name: string, goal: GoalId, seed: number): Promise<Opened> {
  const folder = join(options.shared, 'data/attributed', name);
  const { data } = Papa.parse<Record<string, string>>(readFileSync(join(folder, 'nodes.csv'), 'utf8'), {
    header: true,
    skipEmptyLines: true,
  });
  const truth = new Map(data.map(({ id, truth }) => [id, goal === 'values' ? Number(truth) : truth || 'none']));
  const [nodes, edges] = [scratchPath(`${name}.csv`), join(folder, 'edges.csv')];
  writeFileSync(nodes, Papa.unparse(data, { columns: Object.keys(data[0]).filter((column) => column !== 'truth') }));
  const host = new SondeService({ paths: 'any', threading: 'none' });
  const client = connectLocally(host);
  const { service } = client;
  const question = (): Question => questionOf(client.project().document);
  const answer = async (ids: readonly string[]): Promise<void> => {
    writeFileSync(scratchPath('labels.csv'), Papa.unparse(ids.map((id) => ({ id, label: truth.get(id) }))));
    await service.label.import({ labels: scratchPath('labels.csv'), goal });
  };
  await service.data.import(existsSync(edges) ? { file: edges, nodes } : { file: nodes });
  await service.project.updateQuestion({ goal, settings: { ...question().settings, attributes: ['all'] } });
  if (goal === 'positives') {
    const order = shuffle([...data], createRandom(seed));
    const start = [true, false].map((wanted) => order.find((row) => POSITIVE.test(row.truth) === wanted)!);
    await answer(start.map(({ id }) => id));
    await service.project.updateQuestion({ positiveClass: start[0].truth });
  }
  const check = async (count: number): Promise<void> =>
    answer((await service.label.queue({ count })).items.map(({ id }) => id));
  return { ...client, host, truth, question, check };
}

async function coverage(): Promise<void> {
  const row = startTable('set', 'answers', 'audit', 'covered', 'worst total', 'width', 'widest', 'opinion covers');
  for (const [goal, names] of Object.entries(sets) as [GoalId, string[]][]) {
    for (const name of names.filter((name) => isWanted(name) || isWanted('audits'))) {
      const { service, project, chunk, host, truth, question, check } = await open(name, goal, 0);
      const rounds = truth.size < 300 ? 3 : goal === 'values' ? 5 : 10;
      for (let round = 0; round < rounds; round++) await check(10);
      const [asked, network, estimates] = [
        question(),
        await chunk(project().document.network),
        await service.label.estimates({}),
      ];
      const answered = new Set(asked.answers.map(({ id }) => id));
      const rest = [...truth].filter(([id]) => !answered.has(id)).map(([, label]) => label);
      const size = Math.min(AUDIT_SIZE, rest.length >> 1);

      const audited = Array.from({ length: AUDITS }, (_, seed) => {
        const audit = drawAudit(asked, network, estimates, { size, seed, time: 0 });
        const answers = audit.nodes.map(({ id }) => ({
          id,
          status: 'answered' as const,
          label: truth.get(id),
          time: 0,
        }));
        const after = { ...asked, answers: [...asked.answers, ...answers], label: { ...asked.label, audits: [audit] } };
        return conclude(after, network, estimates).totals;
      });
      const results = conclude(asked, network, estimates).totals.flatMap((opinion, place) => {
        if (opinion.kind === 'mean') return [];
        const valueOf = (label: string | number): number =>
          Number(opinion.kind === 'sum' ? label : label === opinion.name);
        const [total, values] = [sum([...truth.values()].map(valueOf)), rest.map(valueOf)];
        const level = mean(values);
        const deviation = Math.sqrt(sum(values.map((value) => (value - level) ** 2)) / (values.length - 1));
        const plain = 2 * 1.96 * deviation * Math.sqrt((rest.length * (rest.length - size)) / size);
        const holds = ({ lower, upper }: typeof opinion): number => Number(lower <= total && total <= upper);
        const own = audited.map((totals) => totals[place]);
        return {
          covered: mean(own.map(holds)),
          width: mean(own.map(({ lower, upper }) => upper - lower)) / plain,
          opinion: holds(opinion),
        };
      });
      const [covered, widths, opinions] = (['covered', 'width', 'opinion'] as const).map((key) =>
        results.map((result) => result[key]),
      );
      const spread = [mean(widths), Math.max(...widths)].map((width) => width.toFixed(2));
      row(
        name,
        answered.size,
        size,
        percent(mean(covered)),
        percent(Math.min(...covered)),
        ...spread,
        `${sum(opinions)} of ${results.length}`,
      );
      await host.close();
    }
  }
}

/** Whether a search that meets these hits and misses passes the test before it has 95%: as it is, and at a plain 0.05. */
function stopsShort(hits: readonly boolean[], known: number): [boolean, boolean] {
  const positives = known + hits.filter(Boolean).length;
  const batches = [{ checks: 0, hits: 0 }];
  let [found, stopped, stoppedUncorrected] = [known, false, false];
  for (let at = 0; found < 0.95 * positives; at++) {
    if (!hits[at]) {
      batches.at(-1)!.checks++;
      continue;
    }
    // The test is strongest just before a hit, and far from the end it cannot pass.
    if (positives - found < 0.15 * positives + 5) {
      const tooMany = fewestThatMiss(found, 0.95);
      const p = pValue({ batches, found, unchecked: hits.length - at }, tooMany);
      stopped ||= p <= levelFor(tooMany, 0.95);
      stoppedUncorrected ||= p <= 0.05;
    }
    batches.push({ checks: 1, hits: 1 }, { checks: 0, hits: 0 });
    found++;
  }
  return [stopped, stoppedUncorrected];
}

/** Each review checks the nodes in a random order by their odds, and looks at the test after every check. */
function sharesStoppingShort(isPositive: readonly boolean[], odds: Float64Array, known: number): string[] {
  const random = createRandom(0);
  const reviews = Array.from({ length: SIMULATED_REVIEWS }, () =>
    stopsShort(
      drawSample(odds, odds.length, random).map((node) => isPositive[node]),
      known,
    ),
  );
  return [0, 1].map((test) => `${(100 * mean(reviews.map((review) => Number(review[test])))).toFixed(1)}%`);
}

/** The default search, in batches of a fiftieth of the nodes, until the test of 95% at 95% passes. */
async function reviews(): Promise<void> {
  const row = startTable('set', 'reviews', 'least recall at the stop', 'share checked');
  for (const name of sets.positives.filter(
    (name) => isWanted(`stop-${name}`) || (isWanted('reviews') && name.startsWith('review')),
  )) {
    const [recalls, shares]: number[][] = [[], []];
    for (let seed = 0; seed < options.runs; seed++) {
      const { service, host, truth, check } = await open(name, 'positives', seed);
      let { search } = await service.conclusions.get({});
      for (; !search!.reached; { search } = await service.conclusions.get({})) await check(Math.ceil(truth.size / 50));
      recalls.push(search!.found / [...truth.values()].filter((label) => label === search!.name).length);
      shares.push(1 - search!.unchecked / truth.size);
      await host.close();
    }
    row(name, recalls.length, percent(Math.min(...recalls)), percent(mean(shares)));
  }
}

/** Searches that are no better than chance, which is the hardest case, and ones by the model's chances after 100 checks. */
async function simulatedReviews(): Promise<void> {
  const row = startTable('search', 'positives', 'stops short', 'uncorrected');
  for (const positives of [30, 100, 300]) {
    const isPositive = Array.from({ length: 3000 }, (_, node) => node < positives);
    row('by chance', positives, ...sharesStoppingShort(isPositive, new Float64Array(3000).fill(1), 0));
  }
  for (const name of sets.positives) {
    const { service, project, chunk, host, truth, question, check } = await open(name, 'positives', 0);
    for (let round = 0; round < 10; round++) await check(10);
    const { ids } = await chunk(project().document.network);
    const estimates = (await service.label.estimates({})) as ClassResult;
    const { answers, positiveClass } = question();
    const answered = new Set(answers.map(({ id }) => id));
    const rest = [...ids.keys()].filter((node) => !answered.has(ids[node]));
    const positive = estimates.classes.indexOf(positiveClass!);
    const odds = Float64Array.from(rest, (node) => probabilityOf(estimates, node, positive) || 1e-6);
    const isPositive = rest.map((node) => truth.get(ids[node]) === positiveClass);
    const known = answers.filter(({ label }) => label === positiveClass).length;
    row(name, known + isPositive.filter(Boolean).length, ...sharesStoppingShort(isPositive, odds, known));
    await host.close();
  }
}

await coverage();
await reviews();
if (isWanted('simulated')) await simulatedReviews();
