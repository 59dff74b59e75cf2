<script setup lang="ts">
import { ArrowDownLeft, ArrowUpRight, Waypoints } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { Tie } from '../../../../core/contract/view';
import { useProject } from '../../../app/project';
import { formatNumber } from '../../../ui';
import AnswerMark from '../AnswerMark.vue';
import { useSubjectStore } from './store';
import { signedText, tieDates } from './tie-text';

const PAGE = 40;
const MOST_TALLIED = 4;
const icons = { in: ArrowDownLeft, out: ArrowUpRight };

const { ties, signed } = defineProps<{ title: string; direction?: Tie['direction']; ties: Tie[]; signed: boolean }>();
defineEmits<{ select: [node: number] }>();
const project = useProject();
const subject = useSubjectStore();
const length = ref(PAGE);

/** Ties with nodes that have an answer say the most. After them, the newest or else the heaviest. */
const rows = computed(() =>
  ties
    .map((tie) => ({ ...tie, label: subject.labelOf(tie.other) }))
    .sort(
      (a, b) =>
        Number(b.label !== undefined) - Number(a.label !== undefined) ||
        (b.time ?? b.value ?? 0) - (a.time ?? a.value ?? 0),
    ),
);
const negatives = computed(() => ties.filter(({ value = 0 }) => value < 0).length);

/** In a search nearly every node is probably no positive, which is not worth saying. */
function guessText(node: number): string {
  const estimate = subject.estimateAt(node);
  if (typeof estimate === 'number') return `about ${formatNumber(estimate)}`;
  const { positiveClass = estimate } = project.question!;
  return estimate !== undefined && estimate === positiveClass ? `probably ${estimate}` : '';
}

/** How many of the other nodes have each class. */
const tally = computed(() => {
  const counts = new Map<string, number>();
  for (const label of new Map(rows.value.map(({ other, label }) => [other, label])).values()) {
    if (typeof label === 'string') counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_TALLIED);
});
</script>

<template>
  <section class="card list" :aria-label="title">
    <header class="row wrap">
      <component :is="direction ? icons[direction] : Waypoints" :size="15" class="muted" />
      <h3>{{ title }}</h3>
      <span class="muted grow"
        >{{ formatNumber(ties.length)
        }}<template v-if="signed && negatives">, {{ formatNumber(negatives) }} negative</template></span
      >
      <span v-for="[label, count] in tally" :key="label" class="row small tally"
        >{{ count }} <AnswerMark :label
      /></span>
    </header>
    <p v-if="ties.length === 0" class="muted none">None.</p>
    <div class="ties">
      <button
        v-for="({ other, label, value, time }, at) in rows.slice(0, length)"
        :key="at"
        class="plain row tie"
        type="button"
        @click="$emit('select', other)"
      >
        <span v-if="signed" class="sign" :class="!value ? 'tone-neutral' : value < 0 ? 'tone-error' : 'tone-success'">{{
          value === undefined ? '' : signedText(value)
        }}</span>
        <span class="ellipsis">{{ project.nameOf(other) }}</span>
        <AnswerMark v-if="label !== undefined" :label class="small" />
        <span v-else class="muted small ellipsis">{{ guessText(other) }}</span>
        <span class="grow" />
        <span v-if="!signed && value !== undefined" class="figure">{{ formatNumber(value) }}</span>
        <span v-if="time !== undefined" class="muted small figure">{{ tieDates.format(time) }}</span>
      </button>
    </div>
    <button v-if="ties.length > length" class="link small more" type="button" @click="length *= 4">
      Show more of the other {{ formatNumber(ties.length - length) }}
    </button>
  </section>
</template>

<style scoped>
.list {
  padding: 10px 6px 6px;
}
header {
  gap: 2px 6px;
  padding: 0 8px 6px;
}
h3 {
  font-size: 13px;
}
.tally {
  gap: 4px;
  max-width: 140px;
  margin-left: 4px;
}
.ties {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(250px, 1fr));
  column-gap: 12px;
}
.tie {
  min-width: 0;
  height: 28px;
  padding: 0 8px;
  border-radius: var(--radius);
  outline-offset: -2px;
}
.tie:hover {
  background: var(--hover);
}
.sign {
  flex: none;
  min-width: 34px;
  padding: 0 4px;
  border-radius: 4px;
  background: var(--tone-soft);
  color: var(--tone);
  font-size: 12px;
  font-weight: 600;
  text-align: center;
}
.figure {
  flex: none;
  font-variant-numeric: tabular-nums;
}
.none,
.more {
  padding: 4px 8px;
}
</style>
