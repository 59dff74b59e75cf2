<script setup lang="ts">
import { onMounted, ref } from 'vue';
import { service } from '../../app/client';
import { PanelSection, TextField } from '../../ui';

const name = ref<string>();

async function exchange(typed?: string): Promise<void> {
  name.value = await service.label.reviewer({ name: typed });
}
onMounted(exchange);
</script>

<template>
  <PanelSection>
    <TextField
      label="Your name"
      help="Kept with each answer that you give from now on, in every project."
      placeholder="unnamed"
      :model-value="name"
      @update:model-value="exchange"
    />
  </PanelSection>
</template>
