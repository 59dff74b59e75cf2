<script setup lang="ts">
import { NConfigProvider } from 'naive-ui';
import { computed, provide, ref, useTemplateRef, watchEffect } from 'vue';
import { exporterKey } from '../ui/exporter';
import { naiveTheme } from '../ui/theme';
import { wideViewsKey } from '../ui/wide-views';
import { useCommands } from './commands';
import DropTarget from './DropTarget.vue';
import { useEntryGuard } from './entry-guard';
import { exporter } from '../app/files';
import { useInterruptions } from './interruptions';
import MiddleArea from './MiddleArea.vue';
import NoticeList from './NoticeList.vue';
import { useProject } from '../app/project';
import StatusBar from './StatusBar.vue';
import StepRail from './StepRail.vue';
import { steps } from './steps';
import TopBar from './TopBar.vue';
import { useWorkbench } from '../app/workbench';

const project = useProject();
const workbench = useWorkbench();
const step = computed(() => steps[workbench.step]);
const atStart = computed(() => workbench.step === 'start');

provide(exporterKey, exporter);
provide(wideViewsKey, { entries: ref([]), active: ref() });
useCommands();
useInterruptions();
const guard = useEntryGuard(useTemplateRef('work'));
watchEffect(() => (document.title = project.document ? `${project.document.name} · Sonde` : 'Sonde'));
</script>

<template>
  <NConfigProvider v-bind="naiveTheme" abstract preflight-style-disabled>
    <div class="window">
      <TopBar class="top" />
      <StepRail />
      <main ref="work" class="work" @click.capture="guard">
        <component :is="step.component" v-if="atStart" />
        <!-- The panel comes first for the keyboard, and stands on the right. -->
        <section v-else class="panel" aria-labelledby="step-title">
          <header class="row heading">
            <h1 id="step-title">{{ step.title }}</h1>
            <span class="muted ellipsis">{{ step.purpose }}</span>
          </header>
          <div :key="workbench.step" class="step">
            <component :is="step.component" v-if="step.standalone" />
            <component :is="step.component" v-else-if="project.network" :key="project.question?.id" />
          </div>
        </section>
        <MiddleArea v-show="!atStart" class="grow" />
      </main>
      <NoticeList />
      <StatusBar class="status" />
      <DropTarget />
    </div>
  </NConfigProvider>
</template>

<style scoped>
.window {
  display: grid;
  grid-template: 44px minmax(0, 1fr) auto 28px / 72px minmax(0, 1fr);
  min-width: 860px;
  height: 100vh;
}
.top,
.status {
  grid-column: 1 / -1;
}
.notices {
  grid-column: 2;
}
.work {
  position: relative;
  display: flex;
  flex-direction: row-reverse;
  margin-right: 8px;
  overflow: clip;
  border: 1px solid var(--line);
  border-radius: var(--radius-large);
  background: var(--surface);
}
.panel {
  display: flex;
  flex: none;
  flex-direction: column;
  width: clamp(340px, 29vw, 440px);
  border-left: 1px solid var(--line);
}
.heading {
  flex: none;
  align-items: baseline;
  height: 40px;
  padding: 8px 16px 0;
  border-bottom: 1px solid var(--line);
}
h1 {
  font-size: 15px;
}
.step {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: hidden auto;
}
</style>
