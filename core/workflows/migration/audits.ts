import { idTable } from '../../graph/network';
import { isAnswered } from '../../project/answers';
import { scopeDigest, type Audit } from '../../project/audits';
import type { MigrationStep } from './step';

type FormerAudit = Pick<Audit, 'time' | 'basis' | 'population' | 'nodes'> & { stopped?: boolean };

/**
 * Format 1 kept only the latest audit, and not what it was drawn from. It gives totals where the counts show that to
 * have been all the rest of the present graph. A stopped one ends at its first unanswered node.
 */
export const listAudits: MigrationStep = (draft, { read, saved }) => {
  for (const [at, { label }] of draft.questions.entries()) {
    const former = label as { audit?: FormerAudit };
    if (!former.audit) continue;
    // Read from the saved state, since a draft would make a proxy of each answer in each state.
    const { answers, label: state } = saved.questions[at];
    const { stopped, nodes, ...kept } = (state as typeof former).audit!;
    delete former.audit;
    const network = read(draft.network);
    const drawn = new Set(nodes.map(({ id }) => id));
    const given = new Set(answers.filter(({ id }) => stopped && drawn.has(id)).map(({ id }) => id));
    const earlier = answers.filter(({ id, time }) => time <= kept.time && !drawn.has(id) && idTable(network).has(id));
    const end = stopped ? nodes.findIndex(({ id }) => !given.has(id)) : -1;
    const audit: Audit = { ...kept, nodes, known: earlier.filter(isAnswered).map(({ id }) => id), expected: [] };
    if (kept.population + earlier.length === network.ids.length) audit.scope = scopeDigest(network.ids);
    if (end !== 0) label.audits = [end < 0 ? audit : { ...audit, nodes: nodes.slice(0, end), stoppedOf: nodes.length }];
  }
};
