<script lang="ts">
/** The step is made anew for each question, so labels for a new round wait here for its section. */
let forNextRound: { source: { labels?: string; labelColumn?: string }; options: object } | undefined;
</script>

<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, nextTick, shallowRef } from 'vue';
import {
  labelFileOptions,
  reviewOptions,
  type ImportResult,
  type LabelFileOptions,
  type MergeRules,
  type ReviewOptions,
} from '../../../core/contract/label';
import { host, service } from '../../app/client';
import { useJob } from '../../app/jobs';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import { FoldedSection, PanelSection, PopupMenu, SchemaForm, TableFault, type MenuItem } from '../../ui';
import ImportReview from './ImportReview.vue';

const SOURCES = [{ name: 'Tables and projects', extensions: ['csv', 'tsv', 'txt', 'xlsx', 'gz', 'sonde'] }];

const project = useProject();
const job = useJob();
const source = shallowRef<{ labels?: string; labelColumn?: string }>({});
const options = shallowRef<LabelFileOptions & ReviewOptions>({});
const imported = shallowRef<ImportResult>();

const columns = computed((): MenuItem[] =>
  project.network!.attributes.map(({ name }) => ({ label: name, run: () => start({ labelColumn: name }) })),
);

const schema = computed(() =>
  /\.sonde$/i.test(source.value.labels ?? '')
    ? reviewOptions
    : reviewOptions.pick({ reviewer: true }).extend(labelFileOptions.shape),
);

async function read(rules?: MergeRules): Promise<void> {
  const request = { ...source.value, ...options.value, ...rules };
  imported.value = await job.run((call) => service.label.import(request, call));
}

async function readAsRound(): Promise<void> {
  forNextRound = { source: source.value, options: options.value };
  await service.project.addRound({}).finally(() => nextTick(() => (forNextRound = undefined)));
}

function readWith(changes: typeof options.value): Promise<void> {
  options.value = { ...options.value, ...changes };
  return read();
}

function start(chosen: typeof source.value, reading = {}): Promise<void> {
  [source.value, options.value] = [chosen, reading];
  return read();
}

async function chooseFile(): Promise<void> {
  const labels = await host.chooseFile(SOURCES);
  if (labels) await start({ labels });
}

if (forNextRound) void start(forNextRound.source, forNextRound.options);
const workbench = useWorkbench();
if (workbench.incomingLabels) void start({ labels: workbench.incomingLabels });
workbench.incomingLabels = undefined;
</script>

<template>
  <PanelSection
    title="Bring labels in"
    hint="A table of id and label, such as a filled-in queue, or a colleague’s project to merge."
  >
    <div class="columns">
      <NButton :disabled="job.running" @click="chooseFile">From a file…</NButton>
      <PopupMenu v-slot="trigger" :items="columns">
        <NButton v-bind="trigger" :disabled="job.running || columns.length === 0">From a column…</NButton>
      </PopupMenu>
    </div>
    <TableFault
      v-if="job.error"
      :message="job.error"
      :remedies="job.remedies"
      @change="readWith"
      @correct="readWith({ labelsCorrections: { ...options.labelsCorrections, ...$event } })"
    />
    <ImportReview
      v-if="imported"
      :imported
      @settle="read"
      @round="readAsRound"
      @review="readWith({ reviewer: $event })"
      @close="[imported, source] = [undefined, {}]"
    />
    <FoldedSection v-if="source.labels && !imported?.applied && !job.running" title="How to read the file" nested>
      <SchemaForm v-model="options" :schema />
      <NButton @click="read()">Read it again</NButton>
    </FoldedSection>
  </PanelSection>
</template>
