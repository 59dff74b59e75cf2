import { computed, ref, watch, type Ref } from 'vue';

/** Counts the failures that were reported. After one, each field goes back to showing what is really set. */
export const refusals = ref(0);

export interface Entry {
  text: Ref<string>;
  /** What is wrong with the entry, or else the `fault` that the surroundings find with the field. */
  error: Readonly<Ref<string | undefined>>;
  /** For the input's `v-on`. */
  listeners: Record<string, (event: KeyboardEvent) => void>;
}

/**
 * What is typed into a field. Enter or leaving the field hands it to `accept`, which takes it or says what is wrong.
 * Escape puts back what is set.
 */
export function useEntry(
  setText: () => string,
  accept: (text: string) => string | undefined,
  fault: () => string | undefined,
): Entry {
  const text = ref(setText());
  const error = ref<string>();
  const typing = ref(false);

  function revert(): void {
    [text.value, error.value, typing.value] = [setText(), undefined, false];
  }

  function commit(): void {
    if (!typing.value) return;
    typing.value = false;
    error.value = accept(text.value);
  }

  function keydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Enter' && event.target instanceof HTMLInputElement) commit();
    if (event.key !== 'Escape' || !(typing.value || error.value)) return;
    event.preventDefault();
    revert();
  }

  watch(setText, () => typing.value || revert());
  watch(refusals, () => typing.value || error.value || revert());
  // The message goes at the first key, so that the buttons under it have stopped moving by the time of a click.
  const input = (): void => void ([typing.value, error.value] = [true, undefined]);
  const shown = computed(() => (typing.value ? undefined : (error.value ?? fault())));
  return { text, error: shown, listeners: { input, keydown, change: commit, blur: commit } };
}

/** The first field within `scope` that holds something it cannot use. */
export function invalidField(scope: ParentNode | null): HTMLInputElement | undefined {
  return scope?.querySelector<HTMLInputElement>('.field [aria-invalid=true]:enabled') ?? undefined;
}
