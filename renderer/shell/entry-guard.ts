import { watch, type Ref } from 'vue';
import { invalidField } from '../ui/entry';
import { notify } from '../app/notices';
import { useProject } from '../app/project';
import { useWorkbench } from '../app/workbench';

/**
 * Nothing runs while an entry is invalid. Until it is corrected, the buttons and tabs of the step's panel lead back to
 * it, and so do those of a form elsewhere. Buttons that stop or remove something are marked `formnovalidate`.
 * @returns a listener for the clicks in `area`, which Enter in a form makes too
 */
export function useEntryGuard(area: Readonly<Ref<HTMLElement | null>>): (event: MouseEvent) => void {
  const [project, workbench] = [useProject(), useWorkbench()];
  const nameOf = (field: HTMLInputElement): string => `“${field.labels?.[0].textContent}”`;

  watch([() => workbench.step, () => project.question?.id], () => {
    const field = invalidField(area.value);
    if (field) notify(`Your entry for ${nameOf(field)} was not valid, and was not kept.`, 'warning');
  });

  return (event) => {
    const control = (event.target as Element).closest<HTMLButtonElement>('button, [type=radio], [type=checkbox]');
    if (!control || control.formNoValidate) return;
    const field = invalidField(control.closest('.panel') ? area.value : control.form);
    if (!field) return;
    event.preventDefault();
    event.stopPropagation();
    field.focus();
    notify(`Correct ${nameOf(field)} first, or press Esc to take the entry back.`, 'info');
  };
}
