import { ref, watch, type Ref } from 'vue';

/** Counts the failures that were reported. After one, each field goes back to showing what is really set. */
export const refusals = ref(0);

export interface Entry {
  text: Ref<string>;
  error: Ref<string | undefined>;
  /** For the input's `v-on`. */
  listeners: Record<string, (event: KeyboardEvent) => void>;
}

/**
 * What is typed into a field. Enter or leaving the field hands it to `accept`, which takes it or says what is wrong.
 * Escape puts back what is set.
 */
export function useEntry(setText: () => string, accept: (text: string) => string | undefined): Entry {
  const text = ref(setText());
  const error = ref<string>();
  let typing = false;

  function revert(): void {
    [text.value, error.value, typing] = [setText(), undefined, false];
  }

  function commit(): void {
    if (!typing) return;
    typing = false;
    error.value = accept(text.value);
  }

  function keydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Enter' && event.target instanceof HTMLInputElement) commit();
    if (event.key !== 'Escape' || !(typing || error.value)) return;
    event.preventDefault();
    revert();
  }

  watch(setText, () => typing || revert());
  watch(refusals, () => typing || error.value || revert());
  // The message goes at the first key, so that the buttons under it have stopped moving by the time of a click.
  const input = (): void => void ([typing, error.value] = [true, undefined]);
  return { text, error, listeners: { input, keydown, change: commit, blur: commit } };
}

/** The first field within `scope` that holds something it cannot use. */
export function invalidField(scope: ParentNode | null): HTMLInputElement | undefined {
  return scope?.querySelector<HTMLInputElement>('.field [aria-invalid=true]:enabled') ?? undefined;
}
