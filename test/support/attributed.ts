import { gridGraph } from '../../core/graph/generators';
import { createModel } from '../../core/model/model';
import { modelSettings } from '../../core/model/settings';
import { createRandom, randomIndex, randomNormal } from '../../core/random';
import { engine } from './engine';
import { plantedClasses } from './planted';

export function modelWith(graph, columns, settings = {}) {
  const attributes = columns.map(({ name }) => name);
  return createModel(engine, graph, modelSettings.parse({ ...settings, attributes }), undefined, { columns });
}

/** Sites on a grid, whose value is a slope across it, plus 3 for each unit of `height`, plus noise. `dice` says nothing. */
export function survey({ side = 20, seed = 0, noise = 0.5 } = {}) {
  const random = createRandom(seed);
  const draws = () => Float64Array.from({ length: side ** 2 }, () => randomNormal(random));
  const [height, dice] = [draws(), draws()];
  const truth = draws().map((error, node) => 3 * height[node] + (4 * (node % side)) / side + noise * error);
  const columns = Object.entries({ height, dice }).map(([name, values]) => ({ name, kind: 'number', values }));
  return { graph: gridGraph(side, side), columns, truth };
}

/** Planted classes, whose texts draw a share of their twelve words from the class's own thirty. */
export function documents({ topical = 0.35, ...planted } = {}) {
  const { graph, truth } = plantedClasses(planted);
  const random = createRandom(7);
  const word = (label) =>
    random() < topical ? `topic${label}word${randomIndex(random, 30)}` : `common${randomIndex(random, 300)}`;
  const values = truth.map((label) => Array.from({ length: 12 }, () => word(label)).join(' '));
  return { graph, columns: [{ name: 'abstract', kind: 'text', values }], truth };
}
