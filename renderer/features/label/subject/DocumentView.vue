<script setup lang="ts">
import { computed } from 'vue';
import { quote } from '../../../../core/wording';
import { useProject } from '../../../app/project';
import { soughtClass } from '../captions';
import { useExplanation } from '../explanation-store';
import { factsOf } from './columns';
import { paragraphsOf } from './marked-words';
import MarkedText from './MarkedText.vue';
import { useSubjectStore } from './store';
import SubjectHeading from './SubjectHeading.vue';
import WordMark from './WordMark.vue';

const { node } = defineProps<{ node: number }>();
const project = useProject();
const subject = useSubjectStore();

const columns = computed(() => subject.prose?.passages ?? []);
const passages = computed(() => factsOf(columns.value, node));

const why = useExplanation();
const words = computed(() => why.explanation?.words ?? []);
const legend = computed(() => {
  const about = soughtClass(project.question!) ?? subject.estimateAt(node);
  return typeof about === 'string' ? [`speak for ${quote(about)}`, 'against'] : ['raise the estimate', 'lower it'];
});
</script>

<template>
  <article class="card page">
    <SubjectHeading :node><MarkedText :text="project.nameOf(node)" :words /></SubjectHeading>
    <section v-for="{ name, text } in passages" :key="name">
      <h3 v-if="columns.length > 1" class="muted small">{{ name }}</h3>
      <p v-for="(paragraph, at) in paragraphsOf(text)" :key="at" class="passage" dir="auto">
        <MarkedText :text="paragraph" :words />
      </p>
    </section>
    <p v-if="columns.length > 0 && passages.length === 0" class="muted">This one has no {{ columns[0].name }}.</p>
    <p v-if="words.length > 0" class="row muted small legend">
      Words that <WordMark :weight="0.6">{{ legend[0] }}</WordMark> or
      <WordMark :weight="-0.6">{{ legend[1] }}</WordMark>
    </p>
  </article>
</template>

<style scoped>
.page {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 16px;
  /* About 80 characters a line. */
  width: min(100%, 720px);
  margin: 0 auto;
  padding: 32px 44px 20px;
}
.legend {
  position: absolute;
  top: 6px;
  right: 14px;
  gap: 6px;
}
.passage {
  font-size: 16px;
  line-height: 1.62;
  overflow-wrap: anywhere;
}
.passage + .passage {
  margin-top: 10px;
}
</style>
