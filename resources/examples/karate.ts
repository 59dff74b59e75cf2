import { UndirectedGraph } from 'graphology';
import karateClub from 'graphology-generators/social/karate-club';
import { graphFromEnds } from '../../core/graph/generators';
import type { ExampleSource } from './example';

export const karate: ExampleSource = {
  id: 'karate',
  title: 'Karate club',
  description: 'A club of 34 members split in two. Whom would you ask, to learn which side everyone took?',
  credit: 'W. W. Zachary (1977), as packaged in graphology-generators (MIT).',
  goal: 'classes',
  step: 'plan',
  truth: 'club',
  question: 'Which side did each member take?',
  classes: ['Mr. Hi', 'Officer'],
  data() {
    const club = karateClub(UndirectedGraph);
    const members = club.nodes();
    return {
      // Zachary numbered the members from 1.
      ids: members.map((member) => String(Number(member) + 1)),
      graph: graphFromEnds(
        club.order,
        club.edges().flatMap((edge) => club.extremities(edge).map(Number)),
      ),
      attributes: [
        { name: 'club', kind: 'text', values: members.map((member) => club.getNodeAttribute(member, 'club')) },
      ],
    };
  },
};
