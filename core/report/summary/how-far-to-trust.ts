import { describeAudit, describeBasis } from '../../workflows/conclusions/wording';
import { describeEstimates, type Finding } from '../../workflows/label/findings';
import { sentences, type Text } from '../blocks';
import type { Material } from '../material';

const TOLD: readonly Finding['topic'][] = ['suspects', 'evidence', 'scale', 'level', 'exact'];

export function howFarToTrust(material: Material): Text {
  const { estimates, conclusions, question } = material;
  if (!estimates || !conclusions) {
    return 'No check has an answer yet. The answers will put the model to the test.';
  }
  const findings = describeEstimates(question, estimates);
  const audit = conclusions.audits.at(-1);
  return sentences(
    describeBasis(conclusions),
    audit && describeAudit(audit, conclusions),
    !audit?.score && findings.find(({ topic }) => topic === 'check')?.text,
    ...findings.filter(({ topic }) => TOLD.includes(topic)).map(({ text }) => text),
  );
}
