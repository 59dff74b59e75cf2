<script setup lang="ts">
import { watch } from 'vue';
import { service } from '../../app/client';
import { useJob } from '../../app/jobs';
import { useWorkbench } from '../../app/workbench';
import { CalloutNote, PanelSection } from '../../ui';

const workbench = useWorkbench();
const job = useJob();

watch(
  () => workbench.incomingFile,
  (file) => {
    workbench.incomingFile = undefined;
    if (file) return job.run((options) => service.data.import({ file }, options));
  },
  { immediate: true },
);
</script>

<template>
  <PanelSection title="Data">
    <CalloutNote v-if="job.error" tone="error">{{ job.error }}</CalloutNote>
  </PanelSection>
</template>
