import { randomUUID } from 'node:crypto';
import { convexityChart } from '../../../core/charts/convexity';
import {
  arrivalsCalls,
  modelOf,
  tableOptions,
  type SavedModel,
  type TrainingReport,
  type TrainingSource,
} from '../../../core/contract/arrivals';
import { SondeError } from '../../../core/errors';
import type { StoreChunk } from '../../../core/project/chunks';
import type { ProjectDocument } from '../../../core/project/document';
import { fingerprint } from '../../../core/project/fingerprint';
import { freeName } from '../../../core/project/names';
import type { NewcomerInput } from '../../worker/arrivals/forecasts';
import type { Trained } from '../../worker/arrivals/training';
import type { ModelInput } from '../../worker/arrivals/warm-forecaster';
import { implement, type CallContext } from '../context';
import type { Files } from '../files';
import { keepOutOfGraph } from './withhold';

export default implement(arrivalsCalls, {
  guessColumns: (request, context) => context.side.arrivals.guess(request),

  async evaluate({ source, settings }, context) {
    await keepValueOutOfGraph(source, context);
    return reportOf(
      await context.side.arrivals.train({ source: await chosen(source, context), settings, withNetwork: false }),
    );
  },

  async train({ source, settings, name, newProject }, context) {
    await keepValueOutOfGraph(source, context);
    const withNetwork = source.ratings !== undefined && (newProject || !context.hasProject);
    const seen = withNetwork ? undefined : context.project.document.network;
    const input = { source: await chosen(source, context), settings, withNetwork };
    const trained = await context.side.arrivals.train(input, { onUpdate: context.emit });
    const id = randomUUID();
    const add = (draft: ProjectDocument, store: StoreChunk): void => {
      const taken = draft.arrivals.models.map((model) => model.name);
      const inputs = fingerprint(seen);
      draft.arrivals.models.push({
        id,
        name: freeName(name ?? trained.source.value, taken),
        settings,
        inputs,
        ...saved(trained, store),
      });
    };
    if (trained.network)
      await context.createProject(trained.source.files[0].name.replace(/(?<=.)\..*/, ''), trained.network, add);
    else await context.project.edit('train a model', add);
    return { model: id, ...reportOf(trained) };
  },

  async refit(request, context) {
    const { project } = context;
    const { document } = project;
    const model = modelOf(document, request.model);
    const trained = await context.side.arrivals.refit(inputOf(model), { onUpdate: context.emit });
    await project.edit('refit a model', (draft, store) => {
      refuseIfChanged(project.document, model);
      const inputs = model.source.kind === 'nodes' ? fingerprint(document.network) : model.inputs;
      Object.assign(modelOf(draft, model.id), saved(trained, store), { inputs, forecast: undefined });
    });
    return reportOf(trained);
  },

  async remove(request, { project }) {
    const { id } = modelOf(project.document, request.model);
    await project.edit('delete a model', ({ arrivals: { models } }) => {
      models.splice(
        models.findIndex((model) => model.id === id),
        1,
      );
    });
  },

  async predict(request, context) {
    const { project } = context;
    const model = modelOf(project.document, request.model);
    const input = { ...(await newcomerInput(model, request, context.files)), users: request.users };
    const { newcomers, predictions, warnings } = await context.worker.arrivals.predict(input);
    await project.edit('predict for newcomers', (draft, store) => {
      refuseIfChanged(project.document, model);
      const counts = { count: predictions.length, admitted: model.admitted.length };
      modelOf(draft, model.id).forecast = { newcomers: store(newcomers), predictions: store(predictions), ...counts };
    });
    return { count: predictions.length, warnings };
  },

  inspect({ model, newcomer, user }, context) {
    return context.worker.arrivals.inspect({
      model: inputOf(modelOf(context.project.document, model)),
      newcomer,
      user,
    });
  },

  async admit(request, context) {
    const { project } = context;
    const { network } = project.document;
    const model = modelOf(project.document, request.model);
    const {
      admitted,
      network: grown,
      attachment,
      ...reply
    } = await context.worker.arrivals.admit(await newcomerInput(model, request, context.files));
    await project.edit(reply.count === 1 ? 'admit an arrival' : 'admit arrivals', (draft, store) => {
      refuseIfChanged(project.document, model, network);
      const own = modelOf(draft, model.id);
      own.admitted = admitted;
      if (attachment) own.attachment = store(attachment);
      if (!grown) return;
      draft.network = store(grown);
      if (model.inputs === fingerprint(network)) own.inputs = fingerprint(draft.network);
    });
    return reply;
  },

  async export({ table, path, ...request }, { project, files }) {
    const { evaluation, attachment, forecast } = modelOf(project.document, request.model);
    const tables = await import('../../../core/workflows/arrivals/files/tables');
    if (table === 'results') return files.writeTable(path, tables.resultsTable(evaluation));
    if (table === 'attachment') return files.writeTable(path, tables.attachmentTable(await project.chunk(attachment)));
    if (!forecast) throw new SondeError('invalid-input', 'This model has made no predictions yet. Predict first.');
    return files.writeTable(path, tables.predictionsTable(await project.chunk(forecast.predictions)));
  },

  async synthetic({ plot, ...options }, { side, files }) {
    if (plot) await files.output(plot, 'chart');
    const report = await side.arrivals.simulate(options);
    if (!plot) return report;
    const { chartSvg } = await import('../../../core/charts/svg');
    await files.write(
      plot,
      chartSvg((theme) => convexityChart(report.convergence, theme), 900, 560),
    );
    return report;
  },
});

/** The source with its files checked, and with no more than one kind of them. */
async function chosen(
  source: TrainingSource,
  context: Pick<CallContext, 'files' | 'hasProject'>,
): Promise<TrainingSource> {
  const { ratings, arrivals, items, value, time } = source;
  const refuse = (message: string): SondeError => new SondeError('invalid-input', message);
  if (ratings && (arrivals || value || time))
    throw refuse('Ratings take no arrivals table, value column or time column. Leave those out.');
  if (items && !ratings) throw refuse('A table of items describes what was rated. Give the ratings too.');
  if (arrivals && time) throw refuse('An arrivals table is in order of arrival already. Leave the time column out.');
  if (!ratings && !context.hasProject)
    throw refuse('There is nothing to train on. Give a graph with a node table, or ratings.');
  const checked = async (path?: string): Promise<string | undefined> => path && context.files.input(path);
  return { ...source, ratings: await checked(ratings), arrivals: await checked(arrivals), items: await checked(items) };
}

function inputOf({ source, settings, data, admitted }: SavedModel): ModelInput {
  return { source, settings, data, admitted };
}

async function keepValueOutOfGraph({ ratings, value }: TrainingSource, context: CallContext): Promise<void> {
  if (ratings !== undefined || !context.hasProject || !(await context.project.network()).construction) return;
  await keepOutOfGraph({ column: value ?? (await context.side.arrivals.guess({})).value }, context);
}

async function newcomerInput(
  model: SavedModel,
  { newcomer, newcomers, ...options }: Pick<NewcomerInput, 'newcomer'> & { newcomers?: string },
  files: Files,
): Promise<NewcomerInput> {
  return {
    model: inputOf(model),
    newcomer,
    file: newcomers && (await files.input(newcomers)),
    rules: tableOptions.parse(options),
  };
}

function reportOf({ source, fit, evaluation }: Trained): TrainingReport {
  return { source, fit, evaluation };
}

function saved(trained: Trained, store: StoreChunk): Omit<SavedModel, 'id' | 'name' | 'settings' | 'inputs'> {
  return {
    ...reportOf(trained),
    data: store(trained.data),
    attachment: store(trained.attachment),
    admitted: trained.admitted ?? [],
  };
}

/** Saving a result over an edit that was made while it was computed would lose that edit. */
function refuseIfChanged(now: ProjectDocument, model: SavedModel, network = now.network): void {
  const { data, admitted } = modelOf(now, model.id);
  if (fingerprint(data, admitted, now.network) === fingerprint(model.data, model.admitted, network)) return;
  throw new SondeError(
    'invalid-input',
    'The model or the graph changed in the meantime, so nothing was saved. Try again.',
  );
}
