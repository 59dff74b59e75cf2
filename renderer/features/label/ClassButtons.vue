<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue';
import { probabilityOf } from '../../../core/contract/label';
import { formatPercent } from '../../ui';
import type { ClassChoice } from './class-choices';
import ClassDot from './ClassDot.vue';
import { useEstimates } from './estimates-store';
import { usePad } from './pad';
import { useLabelStore } from './store';

/** Past this many, a class is found by typing. */
const MOST_SHOWN = 60;
const LEAST_CHANCE = 0.1;
/** In two columns a longer name needs the room, and the button's bar alone shows its chance. */
const LONGEST_BESIDE_CHANCE = 10;

const store = useLabelStore();
const pad = usePad();
const results = useEstimates();
const list = useTemplateRef('list');

const typing = computed(() => pad.text.trim() !== '');

function chanceOf(name: string): number {
  const { estimates } = results;
  const node = store.nodeOf(store.shown);
  if (estimates?.kind !== 'classes' || node === undefined || pad.hasLabel || store.item?.origin === 'audit') return 0;
  const label = estimates.classes.indexOf(name);
  return label < 0 ? 0 : probabilityOf(estimates, node, label) || 0;
}

function typingKey(choice: ClassChoice, at: number): string | undefined {
  if (at === pad.cursor) return '↵';
  return choice === pad.completion ? 'Tab' : undefined;
}

const buttons = computed(() =>
  pad.choices.slice(0, Math.max(MOST_SHOWN, pad.cursor + 1)).map((choice, at) => ({
    ...choice,
    key: typing.value ? typingKey(choice, at) : pad.keys[choice.index],
    chance: chanceOf(choice.name),
    marked: typing.value ? at === pad.cursor : choice.name === pad.earlier?.label,
  })),
);

const paired = computed(() => buttons.value.length > 3);

// Scrolling forces a layout, which the emptying of the field after each answer can do without.
watch(
  () => [pad.cursor, pad.text],
  () => typing.value && list.value?.children[pad.cursor]?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
);
</script>

<template>
  <div v-if="buttons.length > 0" ref="list" class="classes" :class="{ paired }" role="group" aria-label="Classes">
    <button
      v-for="{ name, index, key, chance, marked } in buttons"
      :key="index"
      class="plain row choice"
      :class="{ marked, fresh: index < 0 }"
      type="button"
      :title="name"
      :disabled="!pad.ready"
      :style="{ '--chance': `${100 * chance}%` }"
      @mousedown.prevent
      @click="pad.answer(name)"
    >
      <kbd v-if="key">{{ key }}</kbd>
      <ClassDot :index />
      <span class="grow ellipsis">{{ index < 0 ? `New class “${name}”` : name }}</span>
      <span v-if="chance >= LEAST_CHANCE && !(paired && name.length > LONGEST_BESIDE_CHANCE)" class="muted small">{{
        formatPercent(chance)
      }}</span>
    </button>
  </div>
</template>

<style scoped>
.classes {
  display: grid;
  gap: 4px;
  max-height: 156px;
  overflow: hidden auto;
}
.paired {
  grid-template-columns: repeat(2, minmax(0, 1fr));
}
.choice {
  gap: 6px;
  min-width: 0;
  height: 28px;
  padding: 0 8px 0 5px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  outline-offset: -2px;
  background: linear-gradient(to right, var(--accent-soft) var(--chance), var(--surface) var(--chance));
}
.choice:hover:enabled,
.marked {
  border-color: var(--accent);
}
.marked {
  font-weight: 600;
}
.choice:disabled {
  opacity: 0.55;
}
.fresh {
  grid-column: 1 / -1;
}
</style>
