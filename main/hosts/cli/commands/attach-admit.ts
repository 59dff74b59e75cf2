import { formatCount } from '../../../../core/numbers';
import { newcomerChoice } from '../../../../core/contract/arrivals';
import { defineCommand } from '../command';
import { predictionsText } from './attach-text';

export default defineCommand({
  graph: 'write',
  flags: { request: newcomerChoice.omit({ newcomer: true }).required({ newcomers: true }) },
  async run({ flags: { request }, service, output }) {
    const { count, predictions, warnings } = await service.arrivals.admit(request);
    warnings.forEach((warning) => output.warn(warning));
    const foreseen =
      predictions.length > 0 ? ` Before each joined, the model predicted:\n${predictionsText(predictions)}` : '';
    output.result({ admitted: count, predictions }, () => `Admitted ${formatCount(count, 'arrival')}.${foreseen}`);
  },
});
