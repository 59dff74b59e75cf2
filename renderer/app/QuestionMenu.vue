<script setup lang="ts">
import { ChevronDown, Pencil, Plus, Repeat, Trash2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import { freeName, isTaken } from '../../core/contract';
import { roundName } from '../../core/contract/project';
import { NameDialog, PopupMenu, type MenuItem } from '../ui';
import { service } from './client';
import { notify } from './notices';
import { useProject } from './project';
import { ALL_ATTRIBUTES } from '../../core/contract';

const dialogs = {
  new: { title: 'New question', action: 'Add' },
  round: { title: 'New round at the same sites', action: 'Start' },
  rename: { title: 'Rename question', action: 'Rename' },
};

const project = useProject();
const naming = ref<keyof typeof dialogs>();
const questions = computed(() => project.document?.questions ?? []);
const otherNames = computed(() =>
  questions.value
    .filter((question) => naming.value !== 'rename' || question !== project.question)
    .map(({ name }) => name),
);

const initial = computed(() => {
  if (naming.value === 'round') return roundName(project.document!, project.question!);
  return naming.value === 'new'
    ? freeName('Question', otherNames.value, questions.value.length + 1)
    : project.question!.name;
});

const items = computed((): MenuItem[] => [
  ...questions.value.map(({ id, name }) => ({
    label: name,
    checked: id === project.question?.id,
    run: () => service.project.selectQuestion({ question: id }),
  })),
  { label: 'New question…', icon: Plus, divided: true, run: () => (naming.value = 'new') },
  { label: 'New round…', icon: Repeat, run: () => (naming.value = 'round') },
  { label: 'Rename question…', icon: Pencil, run: () => (naming.value = 'rename') },
  { label: 'Delete question', icon: Trash2, disabled: questions.value.length < 2, run: remove },
]);

async function remove(): Promise<void> {
  const { id, name } = project.question!;
  await service.project.removeQuestion({ question: id });
  notify(`Deleted “${name}”. Undo brings it back.`, 'info');
}

function submit(name: string): Promise<unknown> {
  if (naming.value === 'rename') return service.project.updateQuestion({ name });
  if (naming.value === 'round') return service.project.addRound({ name });
  return service.project.addQuestion({ name, goal: project.question!.goal, attributes: [ALL_ATTRIBUTES] });
}
</script>

<template>
  <PopupMenu v-slot="trigger" :items>
    <button v-bind="trigger" class="plain row crumb" type="button" :aria-label="`Question: ${project.question?.name}`">
      <span class="ellipsis">{{ project.question?.name }}</span>
      <ChevronDown :size="13" />
    </button>
  </PopupMenu>
  <NameDialog
    v-if="naming && project.question"
    v-bind="dialogs[naming]"
    :initial
    :is-taken="(name) => isTaken(name, otherNames)"
    @submit="submit"
    @close="naming = undefined"
  />
</template>
