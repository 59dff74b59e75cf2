import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import {
  attachmentSettings,
  isModelStale,
  type Convergence,
  type ModelSource,
  type TrainingSource,
} from '../../../core/contract/arrivals';
import { service } from '../../app/client';
import { useJob } from '../../app/jobs';
import { useProject } from '../../app/project';

/** The project's attachment models, and the form that trains another. */
export const useModels = defineStore('arrivals-models', () => {
  const project = useProject();
  const job = useJob('arrivals.train', 'arrivals.refit');
  const chosen = ref<string>();
  /** Whether the form is shown although there are models. */
  const settingUp = ref(false);
  /** The tab that is in front of the graph. */
  const tab = ref<'baselines' | 'predictions'>();
  const kind = ref<ModelSource['kind']>(project.document ? 'nodes' : 'ratings');
  const columns = ref<{ value?: string; time: string; attributes: string[] }>({ time: '', attributes: [] });
  const files = ref<{ arrivals?: string; ratings?: string; items?: string }>({});
  /** How the files are read. It holds until others are chosen. */
  const table = shallowRef<TrainingSource['table']>();
  watch(files, () => (table.value = undefined), { deep: true });
  const settings = shallowRef(attachmentSettings.parse({}));
  const convergence = shallowRef<Convergence>();

  const all = computed(() => project.document?.arrivals.models ?? []);
  const model = computed(() => all.value.find(({ id }) => id === chosen.value) ?? all.value.at(-1));
  const stale = computed(() => model.value !== undefined && isModelStale(project.document!, model.value));
  /** Ratings have nothing to do with an ordinary project's graph, so they start a project of their own. */
  const startsProject = computed(
    () => kind.value === 'ratings' && all.value.every(({ source }) => source.kind !== 'ratings'),
  );

  watch(
    () => project.state?.session,
    (session) => {
      if (job.running) return;
      settingUp.value = false;
      tab.value = undefined;
      job.error = undefined;
      kind.value = session === undefined ? 'ratings' : 'nodes';
      columns.value = { time: '', attributes: [] };
    },
  );

  /** Fills in the other columns for this value or, without one, all of them. */
  async function guessColumns(value?: string): Promise<void> {
    const guess = await service.arrivals.guessColumns({ value });
    columns.value = { ...guess, time: guess.time ?? '' };
  }

  function source(): TrainingSource {
    const { arrivals, ratings, items } = files.value;
    if (kind.value === 'ratings') return { ratings, items };
    return kind.value === 'arrivals' ? { arrivals, value: columns.value.value } : columns.value;
  }

  const onUpdate = (update: Convergence): void => void (convergence.value = update);

  /** Resolves to whether a model was made. */
  async function train(): Promise<boolean> {
    convergence.value = undefined;
    const request = {
      source: { ...source(), table: table.value },
      settings: settings.value,
      newProject: startsProject.value,
    };
    const reply = await job.run((options) => service.arrivals.train(request, { ...options, onUpdate }));
    if (!reply) return false;
    chosen.value = reply.model;
    settingUp.value = false;
    tab.value = reply.source.kind === 'ratings' ? 'baselines' : undefined;
    return true;
  }

  async function refit(): Promise<void> {
    convergence.value = undefined;
    await job.run((options) => service.arrivals.refit({ model: model.value!.id }, { ...options, onUpdate }));
  }

  /** Opens the form, with the settings of the model on show. */
  function setUp(): void {
    if (model.value) [settings.value, kind.value] = [model.value.settings, model.value.source.kind];
    settingUp.value = true;
  }

  function setTab(name: NonNullable<typeof tab.value>, open?: boolean): void {
    if (open) tab.value = name;
    else if (tab.value === name) tab.value = undefined;
  }

  const form = { kind, columns, files, table, settings, startsProject, settingUp, setUp, guessColumns };
  return { ...form, all, chosen, model, stale, tab, setTab, job, convergence, train, refit };
});
