<script setup lang="ts">
import { Ellipsis, Plus } from '@lucide/vue';
import { computed, shallowRef } from 'vue';
import type { Question } from '../../../core/contract';
import { service } from '../../app/client';
import { formatCount, formatPercent, IconButton, NameDialog, PanelSection, PopupMenu, type MenuItem } from '../../ui';
import ClassDot from './ClassDot.vue';
import { useLabelStore } from './store';
import { useConclusions } from './totals/store';

/** With more classes than this, a merge is made by renaming. */
const MOST_MERGE_ITEMS = 12;

const { question } = defineProps<{ question: Question }>();
const store = useLabelStore();
const totals = useConclusions();
/** The class being renamed, or an empty object while one is being added. */
const naming = shallowRef<{ from?: string }>();

const rows = computed(() => {
  const counts = new Map<unknown, number>();
  for (const { label } of question.answers.filter((answer) => !store.stranded.has(answer)))
    counts.set(label, (counts.get(label) ?? 0) + 1);
  const shares = new Map(totals.conclusions?.totals.map(({ name, share }) => [name, share?.estimate]));
  return question.classes.map((name) => ({ name, answers: counts.get(name) ?? 0, share: shares.get(name) }));
});

function menuOf(from: string, answers: number): MenuItem[] {
  const others = question.classes.length > MOST_MERGE_ITEMS ? [] : question.classes.filter((name) => name !== from);
  return [
    { label: others.length > 0 ? 'Rename…' : 'Rename or merge…', run: () => (naming.value = { from }) },
    { label: 'Remove', disabled: answers > 0, run: () => service.label.removeClass({ name: from }) },
    ...others.map((to, at) => ({
      label: `Merge into ${to}`,
      divided: at === 0,
      run: () => service.label.renameClass({ from, to }),
    })),
  ];
}

function submit(name: string): Promise<unknown> {
  const from = naming.value?.from;
  return from === undefined ? service.label.addClass({ name }) : service.label.renameClass({ from, to: name });
}
</script>

<template>
  <PanelSection title="Classes">
    <template #actions><IconButton :icon="Plus" label="Add a class" @click="naming = {}" /></template>
    <ul v-if="rows.length > 0" class="classes">
      <li v-for="({ name, answers, share }, index) in rows" :key="name" class="row">
        <ClassDot :index />
        <span class="grow ellipsis" :title="name">{{ name }}</span>
        <span class="muted small">
          {{ formatCount(answers, 'answer')
          }}<template v-if="share"> · about {{ formatPercent(share) }} of nodes</template>
        </span>
        <PopupMenu v-slot="trigger" :items="menuOf(name, answers)">
          <IconButton v-bind="trigger" :icon="Ellipsis" :label="`Change the class ${name}`" />
        </PopupMenu>
      </li>
    </ul>
    <p v-else class="muted">A class is made by typing its name in the queue, or here beforehand.</p>
    <NameDialog
      v-if="naming"
      :title="naming.from === undefined ? 'Add a class' : 'Rename the class, or name another to merge them'"
      :action="naming.from === undefined ? 'Add' : 'Rename'"
      :initial="naming.from ?? ''"
      @submit="submit"
      @close="naming = undefined"
    />
  </PanelSection>
</template>

<style scoped>
.classes {
  position: relative;
  max-height: 230px;
  padding: 0;
  overflow: hidden auto;
  list-style: none;
}
</style>
