<script setup lang="ts">
import type { AnswerLabel } from '../../../core/contract/label';
import { useProject } from '../../app/project';
import ClassDot from './ClassDot.vue';

/** Another node's answer, beside its name. */
defineProps<{ label?: AnswerLabel }>();
const project = useProject();
</script>

<template>
  <span v-if="label !== undefined" class="row mark">
    <ClassDot v-if="typeof label === 'string'" :index="project.question!.classes.indexOf(label)" />
    <strong class="ellipsis">{{ label }}</strong>
  </span>
</template>

<style scoped>
.mark {
  gap: 4px;
  min-width: 0;
}
</style>
