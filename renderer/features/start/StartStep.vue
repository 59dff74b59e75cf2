<script setup lang="ts">
import { ArrowRight, Clock, FileUp, X } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { onMounted, shallowRef } from 'vue';
import { goals, type Example, type RecentProject } from '../../../core/contract';
import { service } from '../../app/client';
import { chooseAndOpen, openPath, resumeOr } from '../../app/files';
import { useWorkbench } from '../../app/workbench';
import { formatCount, IconButton } from '../../ui';
import SoundingArt from './SoundingArt.vue';

const dates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

const workbench = useWorkbench();
const examples = shallowRef<Example[]>([]);
const recent = shallowRef<RecentProject[]>([]);

onMounted(async () => {
  [examples.value, recent.value] = await Promise.all([service.project.examples(), service.project.recent()]);
});

/** The second click of a double click opens nothing more. */
async function openExample({ id, step }: Example, { detail: clicks }: MouseEvent): Promise<void> {
  if (clicks > 1) return;
  await resumeOr({ example: id }, step, async () => {
    await service.project.openExample({ id });
    workbench.step = step;
  });
}

/** The file and its folder, which tell apart projects of one name. */
const placeOf = ({ path }: RecentProject): string => /[^\\/]*[\\/]?[^\\/]*$/.exec(path)![0];

async function forget({ path }: RecentProject): Promise<void> {
  await service.project.forgetRecent({ path });
  recent.value = await service.project.recent();
}
</script>

<template>
  <div class="start">
    <div class="page">
      <header class="hero">
        <div class="stack words">
          <h1>Check a few nodes.<br /><span>Know the rest.</span></h1>
          <p class="muted lead">
            Sonde finds the nodes of your network that are most worth checking, infers the others, and says how far to
            trust it.
          </p>
          <div class="row open">
            <NButton type="primary" size="large" @click="chooseAndOpen">
              <template #icon><FileUp :size="16" /></template>
              Open a file…
            </NButton>
            <span class="muted">or drop one anywhere in this window</span>
          </div>
          <p class="muted small">CSV, Excel, GeoJSON, EPANET, GraphML and other graph files, or a Sonde project</p>
        </div>
        <SoundingArt />
      </header>

      <div class="lists" :class="{ both: recent.length }">
        <section class="stack" aria-labelledby="examples">
          <h2 id="examples">Try an example</h2>
          <div class="examples">
            <button
              v-for="example in examples"
              :key="example.id"
              class="plain card example"
              type="button"
              :title="example.credit"
              @click="openExample(example, $event)"
            >
              <span class="kind">{{
                example.step === 'arrivals' ? 'Predict for newcomers' : goals[example.goal].shortTitle
              }}</span>
              <strong>{{ example.title }}</strong>
              <span class="muted small grow">{{ example.description }}</span>
              <span class="row muted small">
                <span class="grow">{{ formatCount(example.nodes, 'node') }}</span>
                <ArrowRight :size="14" class="arrow" />
              </span>
            </button>
          </div>
        </section>
        <section v-if="recent.length" class="stack" aria-labelledby="recent">
          <h2 id="recent">Recent projects</h2>
          <ul>
            <li v-for="entry in recent" :key="entry.path" class="row">
              <button class="plain row grow" type="button" :title="entry.path" @click="openPath(entry.path)">
                <Clock :size="14" class="muted" />
                <span class="grow project">
                  <span class="ellipsis">{{ entry.name }}</span>
                  <span class="muted small">{{ dates.format(entry.opened) }}</span>
                  <span class="muted small ellipsis place"
                    ><bdi>{{ placeOf(entry) }}</bdi></span
                  >
                </span>
              </button>
              <IconButton :icon="X" :label="`Remove from the list: ${entry.name}`" @click="forget(entry)" />
            </li>
          </ul>
        </section>
      </div>
    </div>
  </div>
</template>

<style scoped>
.start {
  display: flex;
  flex: 1;
  overflow: auto;
  background: var(--canvas);
}
.page {
  width: min(100%, 1120px);
  margin: auto;
  padding: 20px 48px 28px;
}
.hero {
  display: grid;
  grid-template-columns: 1fr 1fr;
  align-items: center;
  gap: 32px;
  margin-bottom: 20px;
}
.words {
  gap: 12px;
}
h1 {
  font-size: 38px;
  font-weight: 500;
  letter-spacing: -0.025em;
  line-height: 1.12;
}
h1 span {
  color: var(--accent);
}
.lead {
  max-width: 430px;
  font-size: 15px;
}
.open {
  gap: 12px;
  margin-top: 8px;
}
h2 {
  font-size: 13px;
}
.lists {
  display: grid;
  gap: 32px;
}
.both {
  grid-template-columns: minmax(0, 1fr) 300px;
}
/* Beside the recent projects the examples take two rows, which must still fit. */
.both .examples {
  grid-template-columns: repeat(3, 1fr);
}
.both .example {
  gap: 1px;
  padding: 9px 12px;
}
.both .example .row {
  display: none;
}
.examples {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(165px, 1fr));
  gap: 10px;
}
.example {
  display: flex;
  flex-direction: column;
  align-items: stretch;
  gap: 4px;
  padding: 14px;
  border: 1px solid var(--line);
  background: var(--surface);
  transition:
    border-color 0.12s,
    box-shadow 0.12s;
}
.example:hover {
  border-color: var(--accent);
  box-shadow: var(--shadow);
}
.example strong {
  font-size: 14px;
}
.kind {
  color: var(--accent);
  font-size: 11.5px;
  font-weight: 500;
}
.example .row {
  margin-top: 4px;
}
.example:hover .arrow {
  color: var(--accent);
}
ul {
  max-height: 198px;
  padding: 0;
  overflow: auto;
}
li {
  gap: 2px;
  border-top: 1px solid var(--line);
}
li > .grow {
  min-width: 0;
  padding: 4px;
  outline-offset: -2px;
}
.project {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: baseline;
  column-gap: 8px;
}
/* Cut at its start, since copies differ at the end. */
.place {
  grid-column: 1 / -1;
  direction: rtl;
  text-align: left;
}
li > .grow:hover {
  color: var(--accent);
}
</style>
