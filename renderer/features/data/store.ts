import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import {
  lastingOptions,
  type ImportRequest,
  type Inspection,
  type Preview,
  type Understanding,
} from '../../../core/contract/data';
import { service } from '../../app/client';
import { useJob } from '../../app/jobs';
import { notify, reportError } from '../../app/notices';
import { useProject } from '../../app/project';

/**
 * A reading that has not reached the project. `new` makes a project and `change` alters the open one, each as soon as
 * the files can be read; `version` waits until the analyst has seen what it would do to the labels.
 */
export interface Pending {
  purpose: 'new' | 'change' | 'version';
  request: ImportRequest;
  /** Absent during the first reading. */
  preview?: Preview;
}

export const useDataStore = defineStore('data', () => {
  const project = useProject();
  const job = useJob();
  const pending = shallowRef<Pending>();
  const inspection = shallowRef<Inspection>();
  const source = computed(() => project.document?.data.source);

  watch(() => [project.networkKey, project.document?.questions], inspect, { immediate: true });
  watch(
    () => project.state?.session,
    () => (pending.value = undefined),
  );

  /** The files and options that the step shows. Without `file`, the open project's files are no longer at hand. */
  const request = computed<ImportRequest>(
    () => pending.value?.request ?? { ...source.value?.options, ...inspection.value?.paths },
  );
  const understood = computed<Understanding | undefined>(() => {
    const { preview, purpose = 'change' } = pending.value ?? {};
    return preview?.understood ?? (purpose === 'change' ? source.value?.report : undefined);
  });

  async function inspect(): Promise<void> {
    const key = project.networkKey;
    const reply = key
      ? await service.data.inspect().catch((error) => void (key === project.networkKey && reportError(error)))
      : undefined;
    if (key === project.networkKey) inspection.value = reply;
  }

  function open(file: string): Promise<void> {
    const hasAnswers = project.document?.questions.some(({ answers }) => answers.length > 0);
    return read({ purpose: hasAnswers ? 'version' : 'new', request: { file } });
  }

  function openVersion(file: string): Promise<void> {
    const nodes = inspection.value?.paths?.nodes;
    return read({ purpose: 'version', request: { ...lastingOptions(source.value?.options), file, nodes } });
  }

  function change(options: ImportRequest): Promise<void> {
    const { purpose = 'change', preview } = pending.value ?? {};
    return read({ purpose, request: { ...request.value, ...options }, preview });
  }

  /** Takes the file that was offered as a graph for the open project's node table. */
  function joinInstead(): Promise<void> {
    const nodes = request.value.file;
    pending.value = undefined;
    return change({ nodes });
  }

  async function read(next: Pending): Promise<void> {
    pending.value = next;
    await job.run(async (options) => {
      try {
        if (next.purpose !== 'version') return await apply(next, options);
      } catch (error) {
        if (options.signal?.aborted) throw error;
        // Reading again for the preview costs time only when the first attempt has failed.
        const preview = await service.data.preview(next.request, options);
        if (preview.readable) throw error;
        return show(next, preview);
      }
      show(next, await service.data.preview(next.request, options));
    });
    // Done, cancelled or failed: in none of these cases is there a preview to keep.
    if (pending.value === next) pending.value = undefined;
  }

  function show(shown: Pending, preview: Preview): void {
    if (pending.value === shown) pending.value = { ...shown, preview };
  }

  async function apply(
    { purpose, request }: Pending,
    options: Parameters<typeof service.data.import>[1],
  ): Promise<void> {
    if (purpose === 'new') await service.data.import({ ...request, file: request.file! }, options);
    else {
      const priors = (): number => project.document?.questions.filter(({ priorMatrix }) => priorMatrix).length ?? 0;
      const before = priors();
      const { warnings } = await service.data.replace(request, options);
      if (priors() < before)
        notify('The nodes have changed, so the prior matrix was removed. Load it again, or undo.', 'warning');
      // An example has no record of an import, where these would be listed.
      if (!source.value) warnings.forEach((warning) => notify(warning, 'warning'));
    }
    await inspect();
  }

  function accept(purpose: 'new' | 'change'): Promise<void> {
    return read({ ...pending.value!, purpose });
  }

  function discard(): void {
    pending.value = undefined;
    job.cancel();
  }

  return {
    job,
    pending,
    inspection,
    source,
    request,
    understood,
    open,
    openVersion,
    change,
    joinInstead,
    accept,
    discard,
  };
});
