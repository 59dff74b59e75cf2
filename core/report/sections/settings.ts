import { attachmentSettings } from '../../attachment/settings';
import { comparisonSettings } from '../../project/comparison-settings';
import { importOptions } from '../../formats/options';
import { goals } from '../../goals';
import { classSettings } from '../../inference/settings';
import { DEFAULT_SIGMA, modelSettings } from '../../model/settings';
import { priorUnit } from '../../model/prior';
import { modelSettingsOf } from '../../workflows/attributes';
import type { SavedModel } from '../../project/arrivals';
import type { ImportRecord, SourceFile } from '../../project/data';
import type { Estimates } from '../../goals/estimates';
import type { MeasurementSource } from '../../project/plan';
import { constraintOptions, planOptions } from '../../project/planning/options';
import { samplerFor, samplers } from '../../goals/samplers';
import { factList, heading, paragraph, present, type Block, type Entry, type Optional } from '../blocks';
import { givenAnswers, type Material, type Planning } from '../material';
import { methodTitle } from '../picks';
import { defineSection } from '../section';
import { settingEntries } from '../settings-table';
import { inSentence, inTable, number } from '../wording';
import { commandFor } from './settings-command';

type Entries = Optional<Entry>[];

export const settings = defineSection({
  id: 'settings',
  title: 'Doing it again',
  description: 'Every setting, seed, version and input hash.',
  write(material) {
    const { document, question, provenance, planning, estimates } = material;
    const { source } = document.data;
    const { comparison } = question.evaluate;
    const command = commandFor(material);
    return {
      blocks: [
        paragraph(
          `Sonde ${provenance.version} made this report. The same inputs, settings and seeds give the same results.`,
          command && 'This command makes the plan again:',
        ),
        command && { kind: 'command', text: command },
        ...group('Inputs', inputEntries(material)),
        ...group('Reading the files', source && readingEntries(source)),
        ...group('The plan', planning && planEntries(material, planning)),
        ...group('The estimates', estimates && estimateEntries(material, estimates)),
        ...group('The comparison', comparison && settingEntries(comparisonSettings, comparison.settings)),
        ...document.arrivals.models.flatMap((model) =>
          group(`The model for new arrivals: ${inSentence(model.name)}`, modelEntries(model)),
        ),
      ],
    };
  },
});

function group(title: string, entries: Entries | undefined): Block[] {
  return entries ? [heading(title), factList(entries)] : [];
}

function inputEntries({ document, question, provenance }: Material): Entries {
  const { source } = document.data;
  const ofModels = document.arrivals.models.flatMap((model) => model.source.files);
  const files = present<SourceFile>([source?.graph, source?.nodes, ...provenance.inputs, ...ofModels]);
  const distinct = new Map(files.map((file) => [file.sha256, file]));
  return [
    ...[...distinct.values()].map(({ name, size, sha256 }): Entry => [
      inTable(name),
      `${number(size)} bytes, SHA-256\n${sha256}`,
    ]),
    ['The network as read', `SHA-256\n${provenance.networkHash}`],
    givenAnswers(question).length > 0 && ['The answers', `SHA-256\n${provenance.answersHash}`],
  ];
}

function readingEntries({ report, options }: ImportRecord): Entries {
  const neighbours = report.distanceColumns ? options.neighbours : undefined;
  return [['Format', report.format], ...settingEntries(importOptions, { ...options, neighbours })];
}

function planEntries({ network, question }: Material, { plan, chance }: Planning): Entries {
  const { settings, goal, method, picks } = plan;
  const { options, priorFile, measurements, parameters, constraints } = plan.setup;
  const schema = samplers.find(({ id }) => id === method)?.parameters;
  const unit = priorFile ? 1 : priorUnit(network.graph, settings);
  const { attributes } = modelSettingsOf({ ...question, settings }, network);
  // The whole model weighs its terms itself.
  const isPaper = !attributes && method !== samplerFor(goal).id;
  const used = {
    ...settings,
    ...(priorFile && {
      prior: `${priorFile.name}, ${priorFile.stieltjes ? 'a' : 'not a'} Stieltjes matrix`,
      anchor: undefined,
    }),
    strength: settings.strength ?? (isPaper ? `${number(1 / unit, 4)} (automatic)` : 'automatic'),
    sigma: settings.sigma ?? (isPaper ? DEFAULT_SIGMA : 'automatic'),
    attributes,
  };
  const draws = chance && (chance.kind === 'error' ? chance.objectives : chance.shares).length;
  return [
    ['Goal', goal],
    ...settingEntries(planOptions, {
      ...options,
      method: `${methodTitle(plan)}, id “${method}”`,
      budget: options.budget ?? picks.length,
    }),
    draws && ['Random picks', `${draws} draws from that seed`],
    ...(schema ? settingEntries(schema, schema.safeParse(parameters).data ?? parameters) : []),
    ...settingEntries(modelSettings, used),
    measurements && ['Measurements (C)', describeMeasurements(measurements)],
    ...settingEntries(constraintOptions, constraints),
  ];
}

function describeMeasurements(source: MeasurementSource): string {
  if (source.kind === 'edges') return 'Differences along links';
  return source.kind === 'groups' ? `Averages by ${inTable(source.column)}` : inTable(source.name);
}

function estimateEntries({ question, network, planning }: Material, estimates: Estimates): Entries {
  const { positiveClass, goal, label, plan } = question;
  const settings = modelSettingsOf(question, network);
  const scale = estimates.kind === 'values' && estimates.logarithmic ? ', on the scale of logarithms' : '';
  const fitted = (value: number): string => `${number(value, 4)} (fitted${scale})`;
  const scales = estimates.kind === 'values' && {
    strength: settings.strength ?? fitted(estimates.strength),
    sigma: settings.sigma ?? fitted(estimates.sigma),
  };
  // An up-to-date plan has listed all that the two share.
  const shared = planning && !planning.stale;
  return [
    ['Answers used', number(estimates.used)],
    goals[goal].search && positiveClass !== undefined && ['Positive class', inTable(positiveClass)],
    ...(estimates.kind === 'classes' ? settingEntries(classSettings, label.options) : []),
    ...settingEntries(modelSettings, { ...(!shared && settings), ...scales }, { unset: !shared }),
    ...(shared ? [] : settingEntries(constraintOptions, plan.constraints)),
    estimates.kind === 'values' && ['Overall level', number(estimates.level, 6)],
  ];
}

function modelEntries({ source, settings }: SavedModel): Entries {
  return [
    ['Predicted column', inTable(source.value)],
    source.time && ['Time column', inTable(source.time)],
    ...settingEntries(attachmentSettings, settings, { unset: true }),
  ];
}
