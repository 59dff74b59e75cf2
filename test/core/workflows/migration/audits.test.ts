import { expect, test } from 'vitest';
import { scopeDigest } from '../../../../core/project/audits';
import { listAudits } from '../../../../core/workflows/migration/audits';

const network = { ids: [...'abcdef'] };
const answers = [
  { id: 'a', status: 'answered', label: 'x', time: 1 },
  { id: 'b', status: 'skipped', time: 2 },
  { id: 'c', status: 'answered', label: 'x', time: 6 },
  { id: 'e', status: 'answered', label: 'y', time: 7 },
];
function migrated(changes) {
  const audit = {
    time: 5,
    basis: 1,
    population: 4,
    nodes: [...'cde'].map((id) => ({ id, predicted: 'x' })),
    ...changes,
  };
  const document = { questions: [{ answers, label: { audit } }] };
  listAudits(document, { read: () => network, saved: structuredClone(document) });
  return document.questions[0].label;
}

test('an audit of format 1 gives totals only if it was drawn from all the rest of this graph', () => {
  expect(migrated({})).toEqual({
    audits: [expect.objectContaining({ known: ['a'], scope: scopeDigest([...'fedcba']) })],
  });
  expect(migrated({ population: 3 }).audits[0].scope).toBeUndefined();
});

test('a stopped one loses the nodes that the queue came to later', () => {
  expect(migrated({ stopped: true }).audits[0]).toMatchObject({ nodes: [{ id: 'c' }], stoppedOf: 3 });
});
