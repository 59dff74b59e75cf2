<script setup lang="ts">
import { ChevronDown, FolderOpen, Moon, Pencil, Redo2, Save, Sun, Undo2, X } from '@lucide/vue';
import { ref } from 'vue';
import { IconButton, NameDialog, PopupMenu, type MenuItem } from '../ui';
import { isDark, toggleTheme } from '../ui/theme';
import { host, service } from '../app/client';
import { MODIFIER, perform } from './commands';
import { useProject } from '../app/project';
import QuestionMenu from '../app/QuestionMenu.vue';

const project = useProject();
const renaming = ref(false);

const items: MenuItem[] = [
  { label: 'Rename project…', icon: Pencil, run: () => (renaming.value = true) },
  {
    label: host.kind === 'desktop' ? 'Save as…' : 'Download a copy',
    icon: Save,
    run: () => perform({ kind: 'save-as' }),
  },
  { label: 'Open…', icon: FolderOpen, divided: true, run: () => perform({ kind: 'open' }) },
  { label: 'Close project', icon: X, run: () => perform({ kind: 'close' }) },
];
</script>

<template>
  <header class="row bar">
    <img src="../../resources/icon.svg" alt="" width="30" height="30" class="logo" />
    <strong v-if="!project.state" class="name">Sonde</strong>
    <template v-else>
      <PopupMenu v-slot="trigger" :items>
        <button
          v-bind="trigger"
          class="plain row crumb"
          type="button"
          :aria-label="`Project: ${project.state.document.name}`"
        >
          <strong class="ellipsis">{{ project.state.document.name }}</strong>
          <ChevronDown :size="13" />
        </button>
      </PopupMenu>
      <span class="muted" aria-hidden="true">/</span>
      <QuestionMenu />
    </template>
    <span class="grow" />
    <template v-if="project.state">
      <IconButton
        :icon="Undo2"
        :label="`Undo ${project.state.undo ?? ''}`.trim()"
        :shortcut="`${MODIFIER}+Z`"
        :disabled="!project.state.undo"
        @click="perform({ kind: 'undo' })"
      />
      <IconButton
        :icon="Redo2"
        :label="`Redo ${project.state.redo ?? ''}`.trim()"
        :shortcut="`${MODIFIER}+Shift+Z`"
        :disabled="!project.state.redo"
        @click="perform({ kind: 'redo' })"
      />
    </template>
    <IconButton
      :icon="isDark ? Sun : Moon"
      :label="isDark ? 'Light theme' : 'Dark theme'"
      class="theme"
      @click="toggleTheme"
    />
    <NameDialog
      v-if="renaming && project.document"
      title="Rename project"
      action="Rename"
      :initial="project.document.name"
      @submit="(name) => service.project.rename({ name })"
      @close="renaming = false"
    />
  </header>
</template>

<style scoped>
.bar {
  gap: 4px;
  padding-right: 12px;
}
.logo {
  margin: 0 17px 0 21px;
}
.name {
  padding-left: 8px;
  font-size: 15px;
}
.bar :deep(.crumb) {
  gap: 4px;
  max-width: 32vw;
  padding: 4px 8px;
  border-radius: var(--radius);
}
.bar :deep(.crumb:hover) {
  background: var(--hover);
}
.bar :deep(.crumb svg) {
  flex: none;
  color: var(--muted);
}
.theme {
  margin-left: 8px;
}
</style>
