// Prints the seconds that training takes on a grid of 100,000 nodes, with five-fold validation and the choice of the
// default. The argument is `dual`, `descent` (Algorithm 1) or `attributes` (dual, with coordinates as attributes).
import { NO_GAPS } from '../core/attachment/gaps';
import { trainOnGraph } from '../core/attachment/graph/training';
import { fromArrivals } from '../core/attachment/graph/training-set';
import { attachmentSettings } from '../core/attachment/settings';
import { gridGraph } from '../core/graph/generators';
import { unmonitored } from '../core/monitor';
import { createRandom, randomIndex, randomNormal } from '../core/random';

const [WIDTH, HEIGHT, ARRIVALS] = [400, 250, 37_500];
const variant = process.argv[2];
const random = createRandom(0);
const x = Float64Array.from({ length: WIDTH * HEIGHT }, (_, node) => node % WIDTH);
const y = x.map((_, node) => Math.floor(node / WIDTH));
const signal = (node: number): number => Math.sin(x[node] / 20) + Math.cos(y[node] / 30) + 0.2 * randomNormal(random);
const columns = { x, y, value: x.map((_, node) => signal(node)) };
const network = {
  ids: Array.from(x.keys(), String),
  graph: gridGraph(WIDTH, HEIGHT),
  attributes: Object.entries(columns).map(([name, values]) => ({ name, kind: 'number' as const, values })),
};
const arrivals = Array.from({ length: ARRIVALS }, (_, t) => {
  const node = randomIndex(random, x.length - WIDTH - 1);
  return {
    id: `arrival ${t}`,
    value: signal(node),
    attributes: (['x', 'y'] as const).map((name) => ({ name, value: String(columns[name][node] + random()) })),
    links: [0, 1, WIDTH, WIDTH + 1].map((step) => ({ id: String(node + step), weight: 0.5 + random() })),
  };
});
const attributes = variant === 'attributes' ? ['x', 'y'] : [];
const data = fromArrivals(network, { value: 'value', attributes }, arrivals);
const settings = attachmentSettings.parse({ solver: variant === 'descent' ? 'descent' : 'dual' });

const started = performance.now();
const { choice } = trainOnGraph(data, settings, unmonitored).select({
  attributes: attributes.length > 0 ? NO_GAPS : undefined,
  known: 3,
});
console.log((performance.now() - started) / 1000);
console.error(`Chose ${choice.method}.`);
