<script setup lang="ts">
import { NButton } from 'naive-ui';
import { computed, nextTick, onMounted, useId, useTemplateRef } from 'vue';
import type { Question } from '../../../core/contract';
import { answersAbout, isSameSubject } from '../../../core/contract/label';
import { answerText } from './captions';
import ClassButtons from './ClassButtons.vue';
import { useQueueKeys } from './keys';
import { usePad } from './pad';
import { usePractice } from './practice';
import { useLabelStore } from './store';
import { useSubjectStore } from './subject/store';

const { question } = defineProps<{ question: Question }>();

const store = useLabelStore();
const pad = usePad();
const practice = usePractice();
const views = useSubjectStore();
const field = useTemplateRef('field');
const noteField = useTemplateRef('noteField');
const errorId = useId();

const placeholder = computed(() => {
  if (pad.forValues) return store.shown?.measurement ? 'Type the result' : 'Type its value';
  return pad.classes.length > 0 ? 'Type a class, or a new one' : 'Type the name of its class';
});
const noting = computed(() => pad.note && isSameSubject(pad.note.subject, store.dispatcher.target()));

const last = computed(() => {
  const { measurement } = store.dispatcher.line.subjectOf('');
  const answer = answersAbout(question, measurement).at(-1);
  return answer && { name: store.nameOf({ id: answer.id, measurement }), answer: answerText(answer) };
});
const next = computed(() => {
  const { line } = store.dispatcher;
  const subjects = line.promised.value.map(({ id }) => line.subjectOf(id));
  const subject = subjects.find((other) => !isSameSubject(other, store.shown));
  return subject && store.nameOf(subject);
});

const focusField = (): void => field.value?.focus({ preventScroll: true });

async function writeNote(): Promise<void> {
  pad.openNote();
  await nextTick();
  noteField.value?.focus();
}

/** The form would submit by clicking its button, whose ripple then has the window painting for most of a second. */
function onEnter(event: KeyboardEvent): void {
  if (event.isComposing) return;
  event.preventDefault();
  if (question.label.practice && pad.text === '' && !event.repeat) practice.lookUp();
  pad.submit();
}

function onTab(event: KeyboardEvent): void {
  if (!pad.completion) return;
  event.preventDefault();
  pad.text = pad.completion.name;
}

function moveCursor(step: number): void {
  if (!pad.forValues && pad.text.trim()) pad.cursor = (pad.cursor + step + pad.choices.length) % pad.choices.length;
}

useQueueKeys(field, writeNote);
// Arrow keys that have just moved along the tabs must not go on to skip a node.
onMounted(() => document.activeElement?.matches('[type=radio]:focus-visible') || focusField());
</script>

<template>
  <div class="stack pad">
    <ClassButtons v-if="!pad.forValues" />
    <input
      v-if="noting"
      ref="noteField"
      class="control"
      aria-label="Note"
      placeholder="A note to keep with it"
      maxlength="10000"
      :value="pad.note!.text"
      @input="pad.note = { subject: pad.note!.subject, text: noteField!.value }"
      @keydown.enter.prevent="focusField"
      @keydown.esc.prevent="focusField"
      @blur="pad.closeNote"
    />
    <form class="row" @submit.prevent="pad.submit">
      <input
        ref="field"
        v-model="pad.text"
        class="control grow"
        aria-label="Answer"
        autocomplete="off"
        spellcheck="false"
        maxlength="200"
        :placeholder
        :aria-invalid="Boolean(pad.error)"
        :aria-describedby="pad.error && errorId"
        @keydown.enter="onEnter"
        @keydown.tab.exact="onTab"
        @keydown.down.prevent="moveCursor(1)"
        @keydown.up.prevent="moveCursor(-1)"
        @keydown.esc="pad.text = ''"
      />
      <NButton type="primary" attr-type="submit" :disabled="!pad.ready">Save</NButton>
    </form>
    <p v-if="pad.error" :id="errorId" class="small error" role="alert">{{ pad.error }}</p>

    <div class="row actions small" @mousedown.prevent>
      <button class="plain row action" type="button" :disabled="!pad.ready" @click="pad.skip">
        <kbd aria-hidden="true">→</kbd>{{ pad.earlier ? 'Next' : 'Skip' }}
      </button>
      <button class="plain row action" type="button" :disabled="!pad.ready" @click="pad.giveUp">
        <kbd aria-hidden="true">?</kbd>Cannot be checked
      </button>
      <button class="plain row action" type="button" :disabled="!store.shown" @click="writeNote">
        <kbd aria-hidden="true">/</kbd>Note
      </button>
      <button
        v-if="views.available"
        class="plain row action"
        type="button"
        aria-label="Switch to or from the graph"
        :aria-pressed="views.graphInFront"
        @click="views.toggleGraph"
      >
        <kbd aria-hidden="true">;</kbd>Graph
      </button>
    </div>
    <div class="row actions small trail" @mousedown.prevent>
      <button v-if="last" class="plain row action" type="button" title="Go back to correct it" @click="pad.browse(-1)">
        <kbd aria-hidden="true">←</kbd><span class="visually-hidden">Correct </span>
        <template v-if="store.dispatcher.chosen.value && pad.earlier">Earlier</template>
        <template v-else>
          <span class="ellipsis">{{ last.name }}</span> <span class="ellipsis given">· {{ last.answer }}</span>
        </template>
      </button>
      <span v-else />
      <button
        v-if="store.dispatcher.chosen.value"
        class="plain row action"
        type="button"
        @click="store.dispatcher.choose(undefined)"
      >
        <kbd aria-hidden="true">Esc</kbd>Back to the queue
      </button>
      <span v-else-if="next" class="muted ellipsis next" data-testid="next">Then {{ next }}</span>
    </div>
  </div>
</template>

<style scoped>
.pad {
  flex: none;
  gap: 6px;
  padding: 10px 16px 6px;
  border-top: 1px solid var(--line);
}
.error {
  color: var(--danger);
}
.actions {
  justify-content: space-between;
  height: 24px;
  gap: 0;
  margin: 0 -4px;
}
.trail {
  margin-top: -4px;
}
.action {
  gap: 4px;
  white-space: nowrap;
  min-width: 0;
  height: 24px;
  padding: 0 4px;
  border-radius: var(--radius);
}
.action:hover:enabled {
  background: var(--hover);
}
.action:disabled {
  opacity: 0.55;
}
.given {
  flex: none;
  max-width: 110px;
}
.next {
  flex: none;
  max-width: 36%;
  padding-left: 10px;
  padding-right: 4px;
}
</style>
