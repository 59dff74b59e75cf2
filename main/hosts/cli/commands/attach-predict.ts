import * as z from 'zod';
import { formatCount } from '../../../../core/numbers';
import { modelOf, newcomerChoice, userChoice } from '../../../../core/contract/arrivals';
import { outputFile } from '../../../../core/contract/call';
import { defineCommand } from '../command';
import { predictionsText } from './attach-text';

export default defineCommand({
  graph: 'read',
  flags: {
    request: newcomerChoice.omit({ newcomer: true }).extend(userChoice.shape),
    file: z.object({ out: outputFile.optional() }),
  },
  async run({ flags: { request, file }, service, project, chunk, output }) {
    const { count, warnings } = await service.arrivals.predict(request);
    warnings.forEach((warning) => output.warn(warning));
    const { id, name, settings, forecast } = modelOf(project().document, request.model);
    if (file.out) await service.arrivals.export({ model: id, table: 'predictions', path: file.out });
    const predictions = await chunk(forecast!.predictions);
    output.result({ model: name, level: settings.level, predictions }, () =>
      file.out ? `Wrote ${formatCount(count, 'prediction')} to ${file.out}.` : predictionsText(predictions),
    );
  },
});
