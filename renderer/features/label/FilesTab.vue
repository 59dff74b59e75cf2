<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import type { Question } from '../../../core/contract';
import { checksLeft, MOST_QUEUED } from '../../../core/contract/label';
import { service } from '../../app/client';
import { saveAs } from '../../app/files';
import { NumberField, PanelSection, SaveTable } from '../../ui';
import { useEstimates } from './estimates-store';
import ImportSection from './ImportSection.vue';

const USUAL_BATCH = 20;

const { question } = defineProps<{ question: Question }>();
const results = useEstimates();

const left = checksLeft(question) ?? 0;
const count = ref<number | undefined>(left > 0 ? Math.min(left, MOST_QUEUED) : USUAL_BATCH);
const anyAnswer = computed(
  () => question.answers.length + question.plan.measured.length + (question.notes?.length ?? 0) > 0,
);

const saveQueue = (extension = 'csv'): Promise<void> =>
  saveAs(`queue.${extension}`, (path) => service.label.exportQueue({ path, count: count.value ?? USUAL_BATCH }));
const saveEstimates = (extension: string): Promise<void> =>
  saveAs(`estimates.${extension}`, (path) => service.label.exportEstimates({ path }));
const saveAnswers = (extension: string): Promise<void> =>
  saveAs(`answers.${extension}`, (path) => service.label.exportAnswers({ path }));
</script>

<template>
  <ImportSection />
  <PanelSection title="Send the queue out" hint="A form with an empty label column, for others to fill in.">
    <form class="columns send" @submit.prevent="saveQueue()">
      <NumberField v-model="count" label="Checks to list" integer :min="1" :max="MOST_QUEUED" />
      <SaveTable title="Queue" of-nodes @save="saveQueue">Queue as CSV</SaveTable>
    </form>
  </PanelSection>
  <PanelSection title="Take results away">
    <div class="columns">
      <SaveTable title="Estimates" of-nodes :disabled="!results.estimates" @save="saveEstimates"
        >Estimates as CSV</SaveTable
      >
      <SaveTable title="Answers" :disabled="!anyAnswer" @save="saveAnswers">Answers as CSV</SaveTable>
      <NButton :disabled="!results.estimates" @click="saveEstimates('graphml')">Graph as GraphML</NButton>
    </div>
  </PanelSection>
</template>

<style scoped>
.send {
  align-items: end;
}
</style>
