<script setup lang="ts">
import { PanelSection } from '../../ui';
</script>

<template>
  <PanelSection title="Label" />
</template>
