<script setup lang="ts">
import { X } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed, useId } from 'vue';
import type { ModelSource } from '../../../core/contract/arrivals';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import { FormField, IconButton, NumberField, TextField } from '../../ui';
import { useForecast } from './forecast';

const MOST_SELECTED = 50;

const { source } = defineProps<{ source: ModelSource }>();

const [project, workbench, forecast] = [useProject(), useWorkbench(), useForecast()];
const listId = useId();
const rated = computed(() => source.kind === 'ratings');
const fallbackId = computed(() => {
  const stem = rated.value ? 'New item' : 'Newcomer';
  let number = 1;
  while (forecast.admitted.has(`${stem} ${number}`) || project.nodeOf(`${stem} ${number}`) !== undefined) number++;
  return `${stem} ${number}`;
});
const selected = computed(() => (rated.value || workbench.selection.length > MOST_SELECTED ? [] : workbench.selection));

function linkToSelection(): void {
  const ids = selected.value.map((node) => project.network!.ids[node]);
  const { links } = forecast.draft;
  links.push(...ids.filter((id) => links.every((link) => link.id !== id)).map((id) => ({ id })));
}

function predict(): Promise<void> {
  const { id, attributes, links } = forecast.draft;
  const given = links
    .filter((link) => link.id.trim() !== '')
    .map((link) => ({ id: link.id.trim(), weight: link.weight ?? 1 }));
  return forecast.predict({ newcomer: { id: id.trim() || fallbackId.value, attributes, links: given } });
}
</script>

<template>
  <form class="stack" @submit.prevent="predict">
    <div class="columns">
      <TextField v-model="forecast.draft.id" :label="rated ? 'Title' : 'Name'" :placeholder="fallbackId" />
      <TextField v-if="rated" v-model="forecast.draft.user" label="For user" placeholder="everyone" />
      <template v-for="(attribute, at) in forecast.draft.attributes" :key="attribute.name">
        <FormField
          v-if="source.attributes[at]?.categories"
          v-slot="field"
          :label="attribute.name"
          help="A category, or several tags with bars between them: Comedy|Drama."
        >
          <input
            v-model="attribute.value"
            v-bind="field"
            class="control"
            :list="`${listId}-${at}`"
            placeholder="unknown"
          />
          <datalist :id="`${listId}-${at}`">
            <option v-for="category in source.attributes[at].categories" :key="category" :value="category" />
          </datalist>
        </FormField>
        <NumberField
          v-else
          :label="attribute.name"
          optional
          placeholder="unknown"
          :model-value="attribute.value === '' ? undefined : Number(attribute.value)"
          @update:model-value="attribute.value = String($event ?? '')"
        />
      </template>
    </div>
    <div v-for="(link, at) in forecast.draft.links" :key="at" class="link-row">
      <TextField v-model="link.id" :label="`${rated ? 'Rated by user' : 'Links to node'} (${at + 1})`" />
      <FormField v-if="rated" v-slot="field" :label="`Rating (${at + 1})`">
        <input
          v-model.number="link.weight"
          v-bind="field"
          class="control"
          type="number"
          step="any"
          :required="link.id !== ''"
        />
      </FormField>
      <NumberField v-else v-model="link.weight" :label="`Weight (${at + 1})`" :min="0" optional placeholder="1" />
      <IconButton :icon="X" :label="`Remove row ${at + 1}`" @click="forecast.draft.links.splice(at, 1)" />
    </div>
    <div class="row wrap small">
      <button class="link" type="button" @click="forecast.draft.links.push({ id: '' })">
        {{ rated ? 'Add a known rating' : 'Add a known link' }}
      </button>
      <span class="grow" />
      <button v-if="selected.length > 0" class="link" type="button" @click="linkToSelection">
        Link to the selection
      </button>
    </div>
    <NButton type="primary" attr-type="submit" :loading="forecast.job.running">Predict</NButton>
  </form>
</template>

<style scoped>
.link-row {
  display: grid;
  grid-template-columns: 3fr 2fr auto;
  gap: 10px;
  align-items: end;
}
</style>
