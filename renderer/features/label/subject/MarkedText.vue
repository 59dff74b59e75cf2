<script setup lang="ts">
import { computed } from 'vue';
import { markWords, type WeighedWord } from './marked-words';
import WordMark from './WordMark.vue';

const { text, words } = defineProps<{ text: string; words: readonly WeighedWord[] }>();
const runs = computed(() => markWords(text, words));
</script>

<template>
  <template v-for="(run, at) in runs" :key="at">
    <WordMark v-if="run.weight" :weight="run.weight">{{ run.text }}</WordMark>
    <template v-else>{{ run.text }}</template>
  </template>
</template>
