<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { attachmentSettings } from '../../../core/contract/arrivals';
import { host } from '../../app/client';
import { useProject } from '../../app/project';
import { ChoiceGroup, FoldedSection, PanelSection, SchemaForm, TableFault } from '../../ui';
import ColumnFields from './ColumnFields.vue';
import FileField from './FileField.vue';
import { useForecast } from './forecast';
import { useModels } from './models';

const [project, models, forecast] = [useProject(), useModels(), useForecast()];

const kinds = computed(() => {
  const disabled = !project.document;
  return [
    { value: 'nodes', label: 'Node table', disabled },
    { value: 'arrivals', label: 'Arrivals table', disabled },
    { value: 'ratings', label: 'Ratings' },
  ] as const;
});
const ready = computed(() => {
  if (models.kind === 'ratings') return models.files.ratings !== undefined;
  return models.columns.value !== undefined && (models.kind === 'nodes' || models.files.arrivals !== undefined);
});
const settings = computed({
  get: () => models.settings,
  set: (changed) => (models.settings = attachmentSettings.parse(changed)),
});

const aboutItems = computed(() => models.job.remedies?.bad?.file === host.fileName(models.files.items ?? ''));

async function train(): Promise<void> {
  if ((await models.train()) && forecast.waiting.length > 0) await forecast.predict();
}

function trainWith(changes: typeof models.table): Promise<void> {
  models.table = { ...models.table, ...changes };
  return train();
}
</script>

<template>
  <PanelSection
    title="Learn from past arrivals"
    hint="Where will the next node link, what value will it have, and how sure is that?"
  >
    <ChoiceGroup v-model="models.kind" label="Past arrivals come from" :options="kinds" />
    <template v-if="models.kind === 'ratings'">
      <FileField v-model="models.files.ratings" label="Ratings" hint="Rows of user, item and rating" />
      <FileField v-model="models.files.items" label="Items" hint="Optional: id, title and genres" />
      <p v-if="!project.document" class="muted small">
        To predict for a network's nodes instead, open its graph first.
      </p>
      <p v-else-if="models.startsProject" class="muted small">Ratings start a new project. This one stays as it is.</p>
    </template>
    <template v-else-if="project.network">
      <FileField
        v-if="models.kind === 'arrivals'"
        v-model="models.files.arrivals"
        label="Arrivals"
        hint="Rows of arrival, value, node and weight"
      />
      <ColumnFields :network="project.network" :value-only="models.kind === 'arrivals'" />
    </template>
    <TableFault
      v-if="models.job.error"
      :message="models.job.error"
      :remedies="models.job.remedies"
      :uncorrectable="aboutItems"
      @change="trainWith"
      @correct="trainWith({ corrections: { ...models.table?.corrections, ...$event } })"
    />
    <div class="row">
      <NButton type="primary" class="grow" :disabled="!ready" @click="train">Train</NButton>
      <NButton v-if="models.model" @click="models.settingUp = false">Back</NButton>
    </div>
  </PanelSection>
  <FoldedSection title="Settings" :summary="`Chosen by ${settings.metric.toUpperCase()}, ${settings.known} known`">
    <SchemaForm v-model="settings" :schema="attachmentSettings" />
  </FoldedSection>
</template>
