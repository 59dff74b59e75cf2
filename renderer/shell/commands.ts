import { onUnmounted, watch } from 'vue';
import type { HostCommand } from '../../core/contract';
import { host, hostCommand, projectState, service } from '../app/client';
import { chooseAndOpen, openPath } from '../app/files';
import { notify, reportError } from '../app/notices';
import { steps } from './steps';
import { stepIds, useWorkbench, type StepId } from '../app/workbench';

export const MODIFIER = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

export function canVisit(step: StepId): boolean {
  return Boolean(projectState.value ?? steps[step].standalone);
}

/** Carries out what a menu item, a shortcut or the desktop asks for. */
export async function perform(command: HostCommand): Promise<unknown> {
  const project = projectState.value;
  switch (command.kind) {
    case 'open':
      return chooseAndOpen();
    case 'open-file':
      return openPath(command.path);
    case 'save-as':
      return project && host.saveProject(project.document.name);
    case 'close':
      return project && service.project.close();
    case 'undo':
    case 'redo': {
      const label = project?.[command.kind];
      if (!label) return;
      await service.project[command.kind]();
      return notify(`${command.kind === 'undo' ? 'Undone' : 'Redone'}: ${label}.`, 'info');
    }
    case 'step': {
      const step = stepIds.find((id) => id === command.step);
      if (step && canVisit(step)) useWorkbench().step = step;
    }
  }
}

function commandOf(
  { key, code, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent,
  typing: boolean,
): HostCommand | undefined {
  // A browser keeps Ctrl with a digit for its tabs. On the desktop, the menu has those keys and Ctrl+O.
  const step = /^Digit/.test(code) ? stepIds[Number(code.slice(5)) - 1] : undefined;
  if (altKey) return step && !ctrlKey && !typing ? { kind: 'step', step } : undefined;
  if (!ctrlKey && !metaKey) return undefined;
  const letter = key.toLowerCase();
  if (letter === 'o' && host.kind === 'browser') return { kind: 'open' };
  if (typing) return undefined;
  if (letter === 'z') return { kind: shiftKey ? 'redo' : 'undo' };
  return letter === 'y' ? { kind: 'redo' } : undefined;
}

/** Listens for the shortcuts and the desktop's commands. */
export function useCommands(): void {
  const workbench = useWorkbench();
  function onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    // An empty field has no typing of its own to undo.
    const typing =
      target.matches('textarea, input:not([type=checkbox], [type=radio])') && (target as HTMLInputElement).value !== '';
    if (event.defaultPrevented || target.closest('[role=dialog], [role=menu]')) return;
    if (event.key === 'Escape' && !typing) workbench.select([]);
    const command = commandOf(event, typing);
    if (!command) return;
    event.preventDefault();
    perform(command).catch(reportError);
  }
  addEventListener('keydown', onKey);
  onUnmounted(() => removeEventListener('keydown', onKey));
  watch(hostCommand, (command) => command && perform(command), { immediate: true });
}
