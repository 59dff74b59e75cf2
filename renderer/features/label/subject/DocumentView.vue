<script setup lang="ts">
import { computed } from 'vue';
import { useProject } from '../../../app/project';
import { factsOf } from './columns';
import { paragraphsOf } from './marked-words';
import MarkedText from './MarkedText.vue';
import { useSubjectStore } from './store';
import SubjectHeading from './SubjectHeading.vue';

const { node } = defineProps<{ node: number }>();
const project = useProject();
const subject = useSubjectStore();

const columns = computed(() => subject.prose?.passages ?? []);
const passages = computed(() => factsOf(columns.value, node));
</script>

<template>
  <article class="card page">
    <SubjectHeading :node><MarkedText :text="project.nameOf(node)" :words="[]" /></SubjectHeading>
    <section v-for="{ name, text } in passages" :key="name">
      <h3 v-if="columns.length > 1" class="muted small">{{ name }}</h3>
      <p v-for="(paragraph, at) in paragraphsOf(text)" :key="at" class="passage" dir="auto">
        <MarkedText :text="paragraph" :words="[]" />
      </p>
    </section>
    <p v-if="columns.length > 0 && passages.length === 0" class="muted">This one has no {{ columns[0].name }}.</p>
  </article>
</template>

<style scoped>
.page {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 16px;
  /* About 80 characters a line. */
  width: min(100%, 720px);
  margin: 0 auto;
  padding: 28px 44px 20px;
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
