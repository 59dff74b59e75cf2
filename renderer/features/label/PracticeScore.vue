<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import { formatCount, formatNumber } from '../../ui';
import { usePractice } from './practice';

const AT_ONCE = 10;
const practice = usePractice();

const bars = computed(() => {
  const { checks, planned, random, measure } = practice.score ?? {};
  if (!checks || planned === undefined || random === undefined) return [];
  const bar = (label: string, score: number): Record<string, string> => ({
    label,
    text: measure === 'found' ? `${formatNumber(score, score < 1 ? 1 : 2)} found` : `off by ${formatNumber(score, 2)}`,
    width: `${(100 * score) / Math.max(planned, random)}%`,
  });
  return [bar(`Your ${formatCount(checks, 'check')}`, planned), bar(`${formatNumber(checks)} at random`, random)];
});
</script>

<template>
  <section v-if="practice.score" class="stack small practice" aria-label="Practice">
    <div class="row">
      <p class="grow"><kbd>Enter</kbd> looks up the right answer.</p>
      <NButton
        size="small"
        :type="practice.score.checks < AT_ONCE ? 'primary' : 'default'"
        @mousedown.prevent
        @click="practice.toLookUp = practice.toLookUp ? 0 : AT_ONCE"
        >{{ practice.toLookUp ? 'Stop' : `Look up ${AT_ONCE}` }}</NButton
      >
    </div>
    <dl v-if="bars.length > 0" class="bars">
      <template v-for="({ label, text, width }, at) in bars" :key="at">
        <dt>{{ label }}</dt>
        <dd><span class="bar" :class="{ own: at === 0 }" :style="{ width }" /></dd>
        <dd class="score" data-testid="practice-score">{{ text }}</dd>
      </template>
    </dl>
  </section>
</template>

<style scoped>
.practice {
  flex: none;
  gap: 6px;
  margin: 6px 16px 10px;
  padding: 8px 10px;
  border-radius: 8px;
  background: var(--accent-soft);
}
.bars {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr) auto;
  align-items: center;
  gap: 2px 10px;
}
.bar {
  display: block;
  min-width: 2px;
  height: 8px;
  border-radius: 4px;
  background: var(--muted);
  transition: width 0.25s;
}
.own {
  background: var(--accent);
}
.score {
  font-weight: 600;
  text-align: right;
}
</style>
