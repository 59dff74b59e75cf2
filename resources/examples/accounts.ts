import { range } from 'd3-array';
import { createRandom, randomIndex, shuffle } from '../../core/random';
import { GENERATED, oneOf, type ExampleSource, type Table } from './example';

const ACCOUNTS = 1200;
const RINGS = 4;
const RING_SIZE = 9;
const DAYS = 900;
const FIRST_DAY = Date.UTC(2022, 0, 1);
const DAY_MS = 86_400_000;

export const accounts: ExampleSource = {
  id: 'accounts',
  title: 'Traders (generated)',
  description: 'Rings of accounts praise each other, then cheat their buyers. One is known. Find the others.',
  credit: GENERATED,
  goal: 'positives',
  step: 'label',
  truth: 'verdict',
  question: 'Is the account a fraud?',
  classes: ['fraud', 'honest'],
  practice: { positive: 'fraud', budgets: [10, 20, 30, 40, 50] },
  data() {
    const random = createRandom(1);
    const between = (least: number, most: number): number => least + randomIndex(random, most - least + 1);
    const everyone = shuffle(range(ACCOUNTS), random);
    const [frauds, honest] = [everyone.slice(0, RINGS * RING_SIZE), everyone.slice(RINGS * RING_SIZE)];
    const ratings: { from: number; to: number; rating: number; day: number }[] = [];
    const rate = (from: number, to: number, rating: number, day: number): unknown =>
      from !== to && ratings.push({ from, to, rating, day });

    // Honest traders go to a few busy ones more than to the rest, and now and then fall out.
    const partner = (): number => honest[Math.floor(honest.length * random() ** 2)];
    for (const trader of honest) {
      for (let trades = between(2, 6); trades > 0; trades--) {
        const [other, day, quarrel] = [partner(), between(0, DAYS), random() < 0.05];
        rate(trader, other, quarrel ? -between(1, 8) : between(1, 5), day);
        if (random() < 0.7) rate(other, trader, quarrel ? -between(1, 4) : between(1, 5), day + between(0, 3));
      }
    }
    // A ring builds its standing within weeks, trades fairly for a while, and then takes the money.
    frauds.forEach((fraud, at) => {
      const ring = Math.floor(at / RING_SIZE);
      const start = 120 + ring * 170;
      for (const other of frauds.slice(ring * RING_SIZE, (ring + 1) * RING_SIZE)) {
        if (random() < 0.55) rate(other, fraud, between(7, 10), start + between(0, 25));
      }
      if (random() < 0.35) rate(fraud, oneOf(random, frauds), between(7, 10), start + between(0, 60));
      for (let trades = between(1, 3); trades > 0; trades--)
        rate(partner(), fraud, between(1, 3), start + between(25, 90));
      for (let victims = between(0, 4); victims > 0; victims--)
        rate(partner(), fraud, -between(6, 10), start + between(95, 125));
    });

    const name = (account: number): string => `T-${1001 + account}`;
    const file: Table = ratings
      .sort((a, b) => a.day - b.day)
      .map(({ from, to, rating, day }) => {
        const date = new Date(FIRST_DAY + day * DAY_MS).toISOString().slice(0, 10);
        return { source: name(from), target: name(to), rating, date };
      });
    const nodes: Table = range(ACCOUNTS).map((account) => {
      const isFraud = frauds.includes(account);
      return {
        id: name(account),
        sells: oneOf(
          random,
          isFraud ? ['phones', 'tickets', 'cameras'] : ['phones', 'tickets', 'cameras', 'books', 'tools', 'clothes'],
        ),
        'usual price': Math.round((isFraud ? 70 : 30) * Math.exp(2 * random())),
        verdict: isFraud ? 'fraud' : 'honest',
      };
    });
    return { file, nodes };
  },
};
