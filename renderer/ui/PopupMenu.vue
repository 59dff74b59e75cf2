<script setup lang="ts">
import { Check } from '@lucide/vue';
import { ref, useId, useTemplateRef } from 'vue';
import { useAnchoredPopover } from './anchored-popover';
import type { MenuItem } from './menu';

defineProps<{ items: readonly MenuItem[] }>();

const id = useId();
const menu = useTemplateRef('menu');
const open = ref(false);
const anchor = useAnchoredPopover('bottom-start');

function onToggle({ newState }: ToggleEvent): void {
  open.value = newState === 'open';
  if (open.value) moveFocus(1);
}

function moveFocus(by: number): void {
  const buttons = [...menu.value!.querySelectorAll<HTMLElement>('button:enabled')];
  buttons.at((buttons.indexOf(document.activeElement as HTMLElement) + by) % buttons.length)?.focus();
}

function choose(item: MenuItem): unknown {
  menu.value!.hidePopover();
  return item.run();
}
</script>

<template>
  <slot v-bind="{ popovertarget: id, 'aria-haspopup': 'menu' as const, 'aria-expanded': open }" />
  <div
    :id
    ref="menu"
    class="menu"
    popover
    role="menu"
    @beforetoggle="anchor"
    @toggle="onToggle"
    @keydown.down.prevent="moveFocus(1)"
    @keydown.up.prevent="moveFocus(-1)"
    @keydown.tab="menu?.hidePopover()"
  >
    <template v-for="(item, at) in items" :key="at">
      <hr v-if="item.divided" />
      <button
        class="plain row item"
        type="button"
        :role="item.checked === undefined ? 'menuitem' : 'menuitemradio'"
        :aria-checked="item.checked"
        :disabled="item.disabled"
        @click="choose(item)"
      >
        <component :is="item.icon" v-if="item.icon" :size="14" class="muted" />
        <span class="grow ellipsis">{{ item.label }}</span>
        <Check v-if="item.checked" :size="14" />
      </button>
    </template>
  </div>
</template>

<style scoped>
.menu {
  min-width: 150px;
  max-width: 320px;
  max-height: 60vh;
  padding: 4px;
  border: 1px solid var(--line);
  border-radius: 8px;
  background: var(--surface);
  box-shadow: var(--shadow);
  color: var(--text);
  font-size: 13px;
  font-weight: 400;
}
.item {
  width: 100%;
  padding: 5px 8px;
  border-radius: 4px;
  outline-offset: -2px;
}
.item:hover:enabled {
  background: var(--hover);
}
.item:disabled {
  opacity: 0.5;
  cursor: default;
}
hr {
  margin: 4px -4px;
  border: 0;
  border-top: 1px solid var(--line);
}
</style>
