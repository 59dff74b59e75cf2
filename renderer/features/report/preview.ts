import type { PDFDocumentProxy } from 'pdfjs-dist';
import { onUnmounted, shallowRef, watch, type ShallowRef } from 'vue';
import { service } from '../../app/client';
import { useJob, type Job } from '../../app/jobs';
import { useProject } from '../../app/project';

export interface Preview {
  pdf: PDFDocumentProxy;
  /** A page's width over its height. */
  shape: number;
  bytes: number;
  warnings: string[];
  /** The project has changed since. */
  outdated: boolean;
}

/** The report as it would be saved, made again whenever the project changes. The old pages stay until then. */
export function usePreview(): { preview: ShallowRef<Preview | undefined>; job: Job; refresh(): Promise<void> } {
  const project = useProject();
  const job = useJob();
  const preview = shallowRef<Preview>();
  let changed = false;

  function show(next: Preview | undefined): void {
    const last = preview.value;
    preview.value = next;
    if (last && last.pdf !== next?.pdf) void last.pdf.destroy();
  }

  /** A change waits for the run under way, since cancelling that would end the thread that has the typesetter warm. */
  async function refresh(): Promise<void> {
    changed = true;
    if (preview.value) show({ ...preview.value, outdated: true });
    while (changed && !job.running) {
      changed = false;
      const made = await job.run(async (options) => {
        const [{ pdf: bytes, warnings }, { openPdf }] = await Promise.all([
          service.report.preview({}, options),
          import('./pdf'),
        ]);
        const pdf = await openPdf(bytes);
        const { width, height } = (await pdf.getPage(1)).getViewport({ scale: 1 });
        if (options.signal?.aborted) return void pdf.destroy();
        return { pdf, shape: width / height, bytes: bytes.length, warnings };
      });
      if (!made) return;
      show({ ...made, outdated: changed });
    }
  }

  // The layout is left out: making a report may save one.
  const parts = (['name', 'network', 'questions', 'data', 'arrivals', 'report'] as const).map(
    (part) => () => project.document?.[part],
  );
  watch(parts, refresh, { immediate: true });
  onUnmounted(() => {
    job.cancel();
    show(undefined);
  });
  return { preview, job, refresh };
}
