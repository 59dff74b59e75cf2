<script setup lang="ts">
import { computed, reactive, watch } from 'vue';
import { roughDuration } from '../../core/wording';
import { formatCount } from '../ui';
import { cancel, runningJobs } from '../app/client';
import { useProject } from '../app/project';
import SavingState from './SavingState.vue';
import { useWorkbench } from '../app/workbench';

/** Quicker work comes and goes unseen. */
const UNSEEN_MILLISECONDS = 300;

const project = useProject();
const workbench = useWorkbench();

const lasting = reactive(new Set<string>());
const shownJobs = computed(() => runningJobs.value.filter(({ id }) => lasting.has(id)));
watch(
  runningJobs,
  (jobs, before = []) => {
    const isRunning = (id: string): boolean => runningJobs.value.some((job) => job.id === id);
    for (const id of lasting) if (!isRunning(id)) lasting.delete(id);
    for (const { id } of jobs.filter((job) => !before.some((earlier) => earlier.id === job.id))) {
      setTimeout(() => isRunning(id) && lasting.add(id), UNSEEN_MILLISECONDS);
    }
  },
  { immediate: true },
);

const counts = computed(() => {
  if (!project.network) return '';
  const { ids, graph } = project.network;
  const selected =
    workbench.selection.length > 0 ? [formatCount(workbench.selection.length, 'selected', 'selected')] : [];
  return [formatCount(ids.length, 'node'), formatCount(graph.indices.length / 2, 'edge'), ...selected].join(' · ');
});
</script>

<template>
  <footer class="row bar">
    <span class="counts">{{ counts }}</span>
    <div class="row grow jobs" role="status">
      <span v-for="job in shownJobs" :key="job.id" class="row job">
        <span class="ellipsis">{{ job.stage ?? job.title }}</span>
        <progress :value="job.fraction || undefined" :aria-label="job.title" />
        <span v-if="job.secondsLeft !== undefined" class="left">{{ roughDuration(job.secondsLeft) }} left</span>
        <button class="link" type="button" :aria-label="`Cancel: ${job.title}`" @click="cancel(job.id)">Cancel</button>
      </span>
    </div>
    <SavingState />
  </footer>
</template>

<style scoped>
.bar {
  gap: 20px;
  padding: 0 14px 0 82px;
  color: var(--muted);
  font-size: 11.5px;
  white-space: nowrap;
}
.jobs {
  gap: 20px;
}
.job {
  min-width: 0;
  color: var(--text);
}
.left {
  color: var(--muted);
}
progress {
  flex: none;
  width: 130px;
  height: 10px;
  accent-color: var(--accent);
}
</style>
