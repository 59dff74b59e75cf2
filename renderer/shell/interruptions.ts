import { watch } from 'vue';
import { displaced, link, projectState } from '../app/client';
import { openPath } from '../app/files';
import { notify } from '../app/notices';
import { useWorkbench } from '../app/workbench';

/** Tells the analyst when the project or the service has been taken from under this window. */
export function useInterruptions(): void {
  const workbench = useWorkbench();

  watch(displaced, (was) => {
    if (!was?.project) return;
    const { document, path } = was.project;
    // Keys that are on their way must not answer in the other project.
    workbench.step = 'start';
    const opened = projectState.value ? `opened “${projectState.value.document.name}”, and so ` : '';
    const action = path === undefined ? undefined : { label: 'Open it again', run: () => openPath(path) };
    notify(
      `Another window has ${opened}closed “${document.name}”. Sonde has one project open at a time.`,
      'warning',
      action,
    );
  });

  watch(link, (state) => {
    if (state.kind !== 'stopped') return;
    const text =
      'Sonde has stopped. If you have started it again, go on in the window that it opened, and close this one.';
    notify(text, 'error', { label: 'Try again', run: state.retry });
  });
}
