import { defineStore } from 'pinia';
import { computed, shallowRef, watch } from 'vue';
import {
  lastingOptions,
  nodeTableOptions,
  type ImportRequest,
  type Inspection,
  type Preview,
  type TableKind,
  type Understanding,
} from '../../../core/contract/data';
import { service } from '../../app/client';
import { useJob } from '../../app/jobs';
import { notify, reportError } from '../../app/notices';
import { useProject } from '../../app/project';
import { useWorkbench } from '../../app/workbench';
import { ALL_ATTRIBUTES } from '../../../core/contract';
import { resumeOr } from '../../app/files';

/**
 * A reading that has not reached the project. `new` makes a project as soon as the files can be read, and `change` alters
 * the open one if that costs it nothing. `version` waits until the analyst has seen what it would do, and `accepted` acts.
 */
export interface Pending {
  purpose: 'new' | 'change' | 'version' | 'accepted';
  request: ImportRequest;
  /** Absent during the first reading. */
  preview?: Preview;
  /** The file looks like a table about the project's nodes, and waits to be taken as that or as a graph. */
  kind?: TableKind;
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

  /** A file that was opened or dropped, which may be anything. */
  async function open(file: string): Promise<void> {
    if (!project.document) return read({ purpose: 'new', request: { file } });
    await openVersion(file);
    const { preview } = pending.value ?? {};
    // Nobody wants an example's answers carried over to a file of their own.
    const hasAnswers = project.document?.questions.some(({ answers, label }) => answers.length > 0 && !label.practice);
    if (!preview || hasAnswers || (preview.readable && preview.changes?.related)) return;
    await resumeOr({ path: file }, 'plan', openAsNew);
  }

  async function openVersion(file: string): Promise<void> {
    const next: Pending = { purpose: 'version', request: { ...lastingOptions(source.value?.options), file } };
    pending.value = next;
    const found = await job.run(async (options) => ({ kind: await service.data.recognise({ file }, options) }));
    if (pending.value !== next) return;
    if (found && !found.kind) return read(next);
    pending.value = found && { ...next, ...found };
  }

  /** The open project's ways of reading apply to a new one only if the file is a version of its graph. */
  function openAsNew(): Promise<void> {
    const { request, preview } = pending.value!;
    const related = preview?.readable && preview.changes?.related;
    const inherited = Object.entries(related ? {} : lastingOptions(source.value?.options));
    const own = Object.entries(request).filter(([key, value]) =>
      inherited.every(([other, saved]) => other !== key || saved !== value),
    );
    return read({ purpose: 'new', request: Object.fromEntries(own) });
  }

  function change(options: ImportRequest): Promise<void> {
    const { purpose = 'change', preview } = pending.value ?? {};
    return read({
      purpose: purpose === 'accepted' ? 'version' : purpose,
      request: { ...request.value, ...options },
      preview,
    });
  }

  /** Joins a node table, or with `replaceNodes` puts it, or none, in place of the earlier ones. */
  function setTable(nodes: string | undefined, replaceNodes = false): Promise<void> {
    // What was chosen for one node table says nothing about the next.
    const cleared = nodeTableOptions.map((key) => [key, undefined]);
    // The graph is read again only if it is itself waiting, so a restart makes no difference.
    const file = pending.value?.request.file;
    return change({ ...Object.fromEntries(cleared), file, nodes, replaceNodes });
  }

  /** Takes the file that was offered as a graph for what else it may be. */
  async function takeAs(kind: TableKind): Promise<void> {
    const { file } = request.value;
    pending.value = undefined;
    if (kind === 'nodes') return setTable(file);
    Object.assign(useWorkbench(), { incomingLabels: file, step: 'label' });
  }

  async function read(next: Pending): Promise<void> {
    pending.value = next;
    await job.run(async (options) => {
      const preview = (): Promise<Preview> =>
        service.data.preview({ ...next.request, asNew: next.purpose === 'new' }, options);
      try {
        if (next.purpose !== 'version' && (await apply(next, options))) return;
      } catch (error) {
        if (options.signal?.aborted) throw error;
        // Reading again for the preview costs time only when the first attempt has failed.
        const refusal = await preview();
        if (refusal.readable) throw error;
        return show(next, refusal);
      }
      show(next, await preview());
    });
    // Done, cancelled or failed: in none of these cases is there a preview to keep.
    if (pending.value === next) pending.value = undefined;
  }

  function show(shown: Pending, preview: Preview): void {
    if (pending.value === shown) pending.value = { ...shown, preview };
  }

  /** @returns false if the analyst must first see what it would do */
  async function apply(
    { purpose, request }: Pending,
    options: Parameters<typeof service.data.import>[1],
  ): Promise<boolean> {
    if (purpose === 'new')
      await service.data.import({ ...request, file: request.file!, attributes: [ALL_ATTRIBUTES] }, options);
    else {
      const { applied, warnings } = await service.data.replace(
        { ...request, onlyHarmless: purpose === 'change' },
        options,
      );
      if (!applied) return false;
      // An example has no record of an import, where these would be listed.
      if (!source.value) warnings.forEach((warning) => notify(warning, 'warning'));
    }
    await inspect();
    return true;
  }

  function accept(): Promise<void> {
    return read({ ...pending.value!, purpose: 'accepted' });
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
    openAsNew,
    setTable,
    takeAs,
    accept,
    discard,
  };
});
