import { computed, shallowReactive } from 'vue';

/** How many answers each queue has taken from the analyst that the disk does not have yet. */
export const heldAnswers = shallowReactive(new Map<object, number>());

export const unsavedAnswers = computed(() => [...heldAnswers.values()].reduce((sum, count) => sum + count, 0));
