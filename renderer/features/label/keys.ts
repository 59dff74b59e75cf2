import { onUnmounted, type Ref } from 'vue';
import { usePad } from './pad';
import { useLabelStore } from './store';
import { useSubjectStore } from './subject/store';

/** Places where keys have a meaning of their own. */
const OWN_KEYS = 'input:not([type=radio], [type=checkbox]), textarea, select, [role=dialog], [role=menu]';

/**
 * The keys of the queue, wherever the focus is. No letter is a shortcut, so a class can be typed without first
 * clicking into its field, and a slip of the focus never turns "spam" into a skip.
 */
export function useQueueKeys(field: Readonly<Ref<HTMLInputElement | null>>, writeNote: () => void): void {
  const store = useLabelStore();
  const pad = usePad();
  const views = useSubjectStore();

  function onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const inField = target === field.value;
    if (event.isComposing || (!inField && target.closest(OWN_KEYS))) return;
    const { key, ctrlKey, metaKey, altKey } = event;
    const isShortcut = (ctrlKey || metaKey || altKey) && !event.getModifierState('AltGraph');
    const action = pad.text !== '' ? undefined : isShortcut ? historyAction(event) : actionOf(key, inField, target);
    if (action) {
      event.preventDefault();
      event.stopPropagation();
      // A key that is held down gives one answer, not one for every node in the queue.
      if (!event.repeat) action();
    } else if (!inField && !isShortcut && startsTyping(key)) {
      event.stopPropagation();
      field.value?.focus();
    }
  }

  /** An undo waits its turn behind unsaved answers, or it would take back an earlier one than was meant. */
  function historyAction({ key, shiftKey, altKey }: KeyboardEvent): (() => void) | undefined {
    const letter = altKey ? '' : key.toLowerCase();
    if (letter !== 'z' && letter !== 'y') return undefined;
    return () => store.dispatcher.outbox.add({ kind: letter === 'z' && !shiftKey ? 'undo' : 'redo' });
  }

  function actionOf(key: string, inField: boolean, target: HTMLElement): (() => void) | undefined {
    if (!pad.forValues && pad.keys.includes(key)) return () => pad.press(key);
    if (key === '?') return pad.giveUp;
    if (key === ';') return views.toggleGraph;
    if (key === '/') return writeNote;
    if (key === 'Escape' && store.dispatcher.chosen.value) return () => store.dispatcher.choose(undefined);
    if (!inField && target.closest('[role=application], [role=grid], [role=tab], [type=radio]')) return undefined;
    if (key === 'ArrowRight') return pad.skip;
    return key === 'ArrowLeft' ? () => pad.browse(-1) : undefined;
  }

  /** Space presses buttons, and the graph zooms with plus and minus; but a value's sign must never be lost to it. */
  function startsTyping(key: string): boolean {
    if (key === '-') return pad.forValues;
    return [...key].length === 1 && !' +='.includes(key);
  }

  addEventListener('keydown', onKey, { capture: true });
  onUnmounted(() => removeEventListener('keydown', onKey, { capture: true }));
}
