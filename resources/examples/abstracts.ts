import { createRandom, randomIndex, type Random } from '../../core/random';
import { capitalised } from '../../core/wording';
import { GENERATED, oneOf, type ExampleSource, type Table } from './example';

const PAPERS = 1200;

interface Theme {
  names: string[];
  /** Things that a study of it would record. */
  details: string[];
}

const list = (text: string): string[] => text.split(', ');
const theme = (names: string, details: string): Theme => ({ names: list(names), details: list(details) });

/** The review wants the first of these studied for the first of the outcomes. Either alone is a near miss. */
const MEASURES = [
  theme(
    'street trees, shade trees, rows of young trees, tree planting schemes',
    'canopy cover, tree species, leaf area, crown height',
  ),
  theme('reflective roofs, roof coatings, white roofs', 'albedo, roof slope, coating age, insulation'),
  theme('cycle lanes, protected cycle tracks, cycle racks', 'lane width, junction design, kerb height, bicycle counts'),
  theme('bus lanes, bus priority signals, night bus routes', 'fares, timetables, ridership, stop spacing'),
  theme('lower speed limits, speed cameras, speed humps', 'signage, enforcement, vehicle speeds, road class'),
  theme('porous pavements, permeable yards, gravel soakaways', 'pore size, subsoil, clogging, joint width'),
  theme('fountains, ponds, reopened canals', 'water depth, pumping hours, spray height, basin size'),
];
const OUTCOMES = [
  theme(
    'summer air temperature, afternoon heat, heat stress, surface temperature',
    'thermometers, thermal cameras, heatwave records, cooling curves',
  ),
  theme('traffic noise, night noise, noise complaints', 'sound meters, microphones, decibel logs'),
  theme('house prices, shop rents, property values', 'sale records, letting adverts, tax valuations'),
  theme('road injuries, collisions, pedestrian safety', 'police reports, hospital admissions, insurance claims'),
  theme('storm runoff, street flooding, sewer overflows', 'rain gauges, flow loggers, drainage maps'),
  theme('air pollution, fine particles, nitrogen dioxide', 'diffusion tubes, particle counters, emission inventories'),
];
const SETTINGS = list(
  'a coastal city, three market towns, a dense old centre, new suburbs, an industrial district, a river port, a university town',
);
const DESIGNS = list(
  'a before-and-after study, a matched comparison, a natural experiment, a field survey, a simulation study, a five-year follow-up',
);

function paper(random: Random, measure: Theme, outcome: Theme): { title: string; abstract: string } {
  const any = (...choices: string[]): string => oneOf(random, choices);
  const [cause, effect, setting, design] = [measure.names, outcome.names, SETTINGS, DESIGNS].map((names) =>
    any(...names),
  );
  const [places, change] = [12 + randomIndex(random, 180), 2 + randomIndex(random, 24)];
  const sentences = [
    any(
      `Councils spend heavily on ${cause}, yet little is known of what that does to ${effect}.`,
      `Planners are increasingly concerned about ${effect}, and often propose ${cause} in reply.`,
      `Evidence on ${cause} comes mostly from small pilots, few of which measured ${effect}.`,
    ),
    `We report ${design} of ${places} ${any('streets', 'blocks', 'neighbourhoods')} in ${setting}.`,
    `At each we recorded ${any(...measure.details)}, and followed ${any(...outcome.names)} with ${any(...outcome.details)}.`,
    any(
      `Places with ${any(...measure.names)} differed from the rest by ${change}%, after allowing for building density.`,
      `The difference was ${change}% in the first year and faded afterwards.`,
      `We found no clear difference overall, but one of ${change}% where the streets were narrow.`,
    ),
    `The result depended on ${any(...measure.details)}, and was confirmed with ${any(...outcome.details)}.`,
    any(
      `We did not study ${any(...oneOf(random, OUTCOMES).names)}, which deserves attention.`,
      `The cost compares well with that of ${any(...oneOf(random, MEASURES).names)}.`,
      'Longer records are needed before the finding can guide policy.',
    ),
  ];
  const title = any(
    `${capitalised(cause)} and ${effect}: ${design} in ${setting}`,
    `Do ${cause} affect ${effect}? Evidence from ${places} sites in ${setting}`,
    `The effect of ${cause} on ${effect} in ${setting}`,
  );
  return { title, abstract: sentences.join(' ') };
}

export const abstracts: ExampleSource = {
  id: 'abstracts',
  title: 'Abstracts (generated)',
  description: 'One paper in fifty asks whether trees cool a city. Find them without reading the rest.',
  credit: GENERATED,
  goal: 'positives',
  step: 'label',
  truth: 'verdict',
  question: 'Does it test whether trees cool a city?',
  classes: ['relevant', 'irrelevant'],
  practice: { positive: 'relevant', budgets: [10, 20, 30, 40, 50] },
  data() {
    const random = createRandom(1);
    const file: Table = Array.from({ length: PAPERS }, (_, at) => {
      const [measure, outcome] = [oneOf(random, MEASURES), oneOf(random, OUTCOMES)];
      const verdict = measure === MEASURES[0] && outcome === OUTCOMES[0] ? 'relevant' : 'irrelevant';
      return { id: `P${at + 1}`, ...paper(random, measure, outcome), verdict };
    });
    return { file };
  },
};
