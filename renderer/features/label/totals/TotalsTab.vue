<script setup lang="ts">
import { CalloutNote, PanelSection } from '../../../ui';
import AuditSection from './AuditSection.vue';
import StoppingSection from './StoppingSection.vue';
import { useConclusions } from './store';
import TotalsSection from './TotalsSection.vue';

const store = useConclusions();
</script>

<template>
  <PanelSection v-if="store.follower.error || !store.conclusions" title="How many in all?">
    <CalloutNote v-if="store.follower.error" tone="error">{{ store.follower.error }}</CalloutNote>
    <p v-else class="muted">Estimating…</p>
  </PanelSection>
  <template v-else>
    <StoppingSection v-if="store.conclusions.search" :conclusions="store.conclusions" />
    <TotalsSection :conclusions="store.conclusions" />
    <StoppingSection v-if="!store.conclusions.search" :conclusions="store.conclusions" />
    <AuditSection :conclusions="store.conclusions" />
  </template>
</template>
