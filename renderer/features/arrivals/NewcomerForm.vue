<script setup lang="ts">
import { X } from '@lucide/vue';
import { NButton } from 'naive-ui';
import { computed } from 'vue';
import type { ModelSource } from '../../../core/contract/arrivals';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import { IconButton, NumberField, TextField } from '../../ui';
import type { Draft } from './description';
import { useForecast } from './forecast';

const MOST_SELECTED = 50;
const MOST_SUGGESTED = 3000;

const { source } = defineProps<{ source: ModelSource }>();

const [project, workbench, forecast] = [useProject(), useWorkbench(), useForecast()];
const rated = computed(() => source.kind === 'ratings');
const selected = computed(() => (rated.value || workbench.selection.length > MOST_SELECTED ? [] : workbench.selection));
const categoriesOf = (name: string): string[] | undefined =>
  source.attributes.find((attribute) => attribute.name === name)?.categories;
const names = computed(() =>
  rated.value || project.network!.ids.length > MOST_SUGGESTED
    ? undefined
    : project.network!.ids.map((_, node) => project.nameOf(node)),
);

/** A node is written by its name, where that means no other. */
function linkToSelection(): void {
  const { links } = forecast.draft;
  const linked = new Set(links.flatMap(({ id }) => forecast.idsMeant(id)));
  for (const node of selected.value) {
    const [id, name] = [project.network!.ids[node], project.nameOf(node)];
    if (!linked.has(id)) links.push({ id: forecast.idsMeant(name).join() === id ? name : id });
  }
}

function checkLink(text: string): string | undefined {
  const ids = text.trim() ? forecast.idsMeant(text) : [];
  return ids.length > 1 ? `${ids.length} nodes have this name. Give an id, such as ${ids[0]}.` : undefined;
}

/** Half a row would be left out, or given a rating of 1. */
function missing({ id, weight }: Draft['links'][number]): { id?: string; weight?: string } {
  if (id.trim() === '') return weight === undefined ? {} : { id: `Say which ${rated.value ? 'user' : 'node'}.` };
  return rated.value && weight === undefined ? { weight: 'Enter the rating.' } : {};
}
</script>

<template>
  <form class="stack" @submit.prevent="forecast.predict({ newcomer: forecast.described() })">
    <div class="columns">
      <TextField v-model="forecast.draft.id" :label="rated ? 'Title' : 'Name'" :placeholder="forecast.fallbackId" />
      <TextField v-if="rated" v-model="forecast.draft.user" label="For user" placeholder="everyone" />
      <template v-for="attribute in forecast.draft.attributes" :key="attribute.name">
        <TextField
          v-if="attribute.name === source.time"
          v-model="attribute.value"
          :label="attribute.name"
          help="When it joined, written as in the node table. Left empty, it counts as the latest."
          placeholder="unknown"
        />
        <TextField
          v-else-if="categoriesOf(attribute.name)"
          v-model="attribute.value"
          :label="attribute.name"
          help="A category, or several tags with bars between them: Comedy|Drama."
          :suggestions="categoriesOf(attribute.name)"
          placeholder="unknown"
        />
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
      <TextField
        v-model="link.id"
        :label="`${rated ? 'Rated by user' : 'Links to node'} (${at + 1})`"
        :suggestions="names"
        :check="checkLink"
        :fault="missing(link).id"
      />
      <NumberField
        v-if="rated"
        v-model="link.weight"
        :label="`Rating (${at + 1})`"
        optional
        :fault="missing(link).weight"
      />
      <NumberField v-else v-model="link.weight" :label="`Weight (${at + 1})`" :min="0" optional placeholder="1" />
      <IconButton
        formnovalidate
        :icon="X"
        :label="`Remove row ${at + 1}`"
        @click="forecast.draft.links.splice(at, 1)"
      />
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
  align-items: start;
}
.link-row > button {
  margin-top: 22px;
}
</style>
