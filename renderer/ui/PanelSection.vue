<script setup lang="ts">
defineProps<{ title?: string; hint?: string }>();
</script>

<template>
  <section class="section stack">
    <header v-if="title">
      <div class="row heading">
        <h2 class="grow">{{ title }}</h2>
        <slot name="actions" />
      </div>
      <p v-if="hint" class="muted small">{{ hint }}</p>
    </header>
    <slot />
  </section>
</template>

<style scoped>
.section {
  padding: 14px 16px;
  border-bottom: 1px solid var(--line);
}
.section:last-child {
  border-bottom: 0;
}
.heading {
  gap: 4px;
}
h2 {
  font-size: 13px;
}
</style>
