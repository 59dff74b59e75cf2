import { graphFromEnds } from '../../core/graph/generators';
import { createRandom, randomIndex } from '../../core/random';

/**
 * A graph whose classes have the given shares. Each node links to `links` others: within its class with probability
 * `homophily`, and otherwise anywhere.
 */
export function plantedClasses({ size = 600, shares = [1, 1, 1], links = 4, homophily = 0.85, seed = 0 } = {}) {
  const random = createRandom(seed);
  const tickets = shares.flatMap((share, label) => Array(share).fill(label));
  const truth: number[] = Array.from({ length: size }, () => tickets[randomIndex(random, tickets.length)]);
  const members = shares.map((_, label) => [...truth.keys()].filter((node) => truth[node] === label));
  const ends = truth.flatMap((label, node) =>
    Array.from({ length: links }, () => {
      const own = members[label];
      const other = random() < homophily ? own[randomIndex(random, own.length)] : randomIndex(random, size);
      return other === node ? [] : [node, other];
    }).flat(),
  );
  return { graph: graphFromEnds(size, ends), truth };
}
