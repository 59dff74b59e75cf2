<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import { useProject } from '../../app/project';
import { CheckField, DialogCard } from '../../ui';

const MOST_LISTED = 100;

const chosen = defineModel<string[]>({ required: true });
const emit = defineEmits<{ close: [] }>();

const project = useProject();
const search = ref('');
const names = computed(() =>
  (project.network?.attributes ?? []).map(({ name }) => name).filter((name) => name !== project.network?.nameAttribute),
);
const listed = computed(() => names.value.filter((name) => name.toLowerCase().includes(search.value.toLowerCase())));

function toggle(name: string, wanted?: boolean): void {
  chosen.value = wanted ? [...chosen.value, name] : chosen.value.filter((other) => other !== name);
}
</script>

<template>
  <DialogCard title="Columns for the field" @close="emit('close')">
    <p class="muted small">
      The picks go out with their names, their coordinates and an empty answer column. Add what else the crew needs.
    </p>
    <input
      v-if="names.length > 12"
      v-model="search"
      class="control"
      type="search"
      aria-label="Find a column"
      placeholder="Find a column"
    />
    <div class="stack list">
      <CheckField
        v-for="name in listed.slice(0, MOST_LISTED)"
        :key="name"
        :label="name"
        :model-value="chosen.includes(name)"
        @update:model-value="toggle(name, $event)"
      />
      <p v-if="listed.length > MOST_LISTED" class="muted small">Type a name to find the others.</p>
    </div>
    <NButton class="done" type="primary" @click="emit('close')">Done</NButton>
  </DialogCard>
</template>

<style scoped>
.list {
  gap: 6px;
  max-height: 45vh;
  overflow: auto;
}
.done {
  margin-left: auto;
}
</style>
