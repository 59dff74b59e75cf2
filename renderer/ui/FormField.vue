<script setup lang="ts">
import { CircleHelp } from '@lucide/vue';
import { NTooltip } from 'naive-ui';
import { ref, useId } from 'vue';

defineProps<{ label: string; help?: string; error?: string }>();

const id = useId();
const helping = ref(false);
</script>

<template>
  <div class="field">
    <div class="row caption">
      <label :for="id" class="ellipsis">{{ label }}</label>
      <NTooltip v-if="help" :show="helping" :style="{ maxWidth: '260px' }" :animated="false">
        <template #trigger>
          <button
            class="plain help"
            type="button"
            aria-label="Help"
            :aria-describedby="`${id}-help`"
            @pointerenter="helping = true"
            @pointerleave="helping = false"
            @focus="helping = true"
            @blur="helping = false"
            @keydown.esc="helping = false"
          >
            <CircleHelp :size="12" />
          </button>
        </template>
        {{ help }}
      </NTooltip>
    </div>
    <slot v-bind="{ id, 'aria-describedby': `${id}-help`, 'aria-invalid': Boolean(error) }" />
    <p :id="`${id}-help`" :class="error ? 'error small' : 'visually-hidden'">{{ error ?? help }}</p>
  </div>
</template>

<style scoped>
.field {
  position: relative;
  min-width: 0;
}
.caption {
  gap: 4px;
  margin-bottom: 3px;
  color: var(--muted);
  font-size: 12px;
  font-weight: 500;
}
.help {
  display: grid;
  flex: none;
  border-radius: 50%;
  cursor: help;
}
.error {
  margin-top: 2px;
  color: var(--danger);
}
</style>
