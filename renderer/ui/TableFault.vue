<script setup lang="ts">
import { NButton } from 'naive-ui';
import { capitalised } from '../../core/wording';
import BadRows from './BadRows.vue';
import CalloutNote from './CalloutNote.vue';

/** Why some work failed and, if a table was refused, its ways out and its bad rows to correct. */
defineProps<{
  message: string;
  remedies?: {
    problem: string;
    waysOut: readonly { label: string; options: object }[];
    bad?: { file: string; header: readonly string[]; rows: InstanceType<typeof BadRows>['rows'] };
  };
  uncorrectable?: boolean;
}>();
defineEmits<{ change: [options: object]; correct: [rows: Record<number, string[]>] }>();
</script>

<template>
  <CalloutNote tone="error">
    {{ remedies?.problem ?? message }}
    <template v-if="remedies?.waysOut.length" #actions>
      <NButton
        v-for="{ label, options } in remedies.waysOut"
        :key="label"
        size="small"
        @click="$emit('change', options)"
      >
        {{ capitalised(label) }}
      </NButton>
    </template>
  </CalloutNote>
  <BadRows v-if="remedies?.bad" v-bind="remedies.bad" :disabled="uncorrectable" @correct="$emit('correct', $event)" />
</template>
