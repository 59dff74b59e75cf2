import { createRandom, randomNormal } from '../../core/random';
import { bump, GENERATED, type ExampleSource, type Table } from './example';

const WELLS = 500;
const WIDTH_KM = 60;
const HEIGHT_KM = 40;
const KM_A_DEGREE = 111.2;
/** Nitrate seeps in from above, and falls to 1/e over this depth. */
const DEPTH_SCALE_M = 80;
/** Farmland, as a centre and a radius in km, and the nitrate that it adds in mg/l. */
const FARMS = [
  [10, 31, 11, 34],
  [50, 31, 12, 46],
  [30, 5, 9, 26],
];

export const wells: ExampleSource = {
  id: 'wells',
  title: 'Wells (generated)',
  description: 'Map the nitrate in 500 wells from twenty samples. Which would you take?',
  credit: GENERATED,
  goal: 'values',
  step: 'label',
  truth: 'nitrate',
  question: 'How much nitrate is in the water, in mg/l?',
  conclusions: { quantity: 'nitrate', unit: 'mg/l' },
  practice: { budgets: [1, 3, 5, 10, 15, 20, 30, 40] },
  data() {
    const random = createRandom(1);
    const file: Table = Array.from({ length: WELLS }, (_, at) => {
      const [x, y] = [WIDTH_KM * random(), HEIGHT_KM * random()];
      const depth = Math.round(10 + 50 * random());
      const atSurface = FARMS.reduce((total, farm) => total + farm[3] * bump(x, y, farm), 9);
      const nitrate = 1.3 * atSurface * Math.exp(-depth / DEPTH_SCALE_M);
      return {
        id: `Well ${at + 1}`,
        latitude: (y / KM_A_DEGREE).toFixed(4),
        longitude: (x / KM_A_DEGREE).toFixed(4),
        'depth (m)': depth,
        nitrate: (nitrate * Math.exp(0.04 * randomNormal(random))).toFixed(1),
      };
    });
    return { file };
  },
};
