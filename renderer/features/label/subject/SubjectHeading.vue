<script setup lang="ts">
import { useProject } from '../../../app/project';
import FactList from './FactList.vue';
import { useSubjectStore } from './store';

defineProps<{ node: number }>();
const project = useProject();
const subject = useSubjectStore();
</script>

<template>
  <header class="stack heading">
    <h2 dir="auto">
      <slot>{{ project.nameOf(node) }}</slot>
    </h2>
    <FactList :facts="subject.facts(node)" />
  </header>
</template>

<style scoped>
.heading {
  gap: 6px;
}
h2 {
  font-size: 22px;
  letter-spacing: -0.015em;
  line-height: 1.28;
  overflow-wrap: anywhere;
}
</style>
