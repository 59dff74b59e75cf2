<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, ref } from 'vue';
import DialogCard from './DialogCard.vue';
import FormField from './FormField.vue';

const { initial, isTaken } = defineProps<{
  title: string;
  action: string;
  initial: string;
  isTaken?: (name: string) => boolean;
}>();
const emit = defineEmits<{ submit: [name: string]; close: [] }>();
const name = ref(initial);
const error = computed(() => (isTaken?.(name.value.trim()) ? 'This name is taken.' : undefined));

function submit(): void {
  emit('submit', name.value.trim());
  emit('close');
}
</script>

<template>
  <DialogCard :title @close="emit('close')">
    <form class="stack" @submit.prevent="submit">
      <FormField v-slot="field" label="Name" :error>
        <input
          v-model="name"
          v-bind="field"
          class="control"
          maxlength="120"
          @focus="($event.target as HTMLInputElement).select()"
        />
      </FormField>
      <div class="row buttons">
        <NButton @click="emit('close')">Cancel</NButton>
        <NButton type="primary" attr-type="submit" :disabled="!name.trim() || Boolean(error)">{{ action }}</NButton>
      </div>
    </form>
  </DialogCard>
</template>

<style scoped>
.buttons {
  justify-content: end;
  margin-top: 4px;
}
</style>
