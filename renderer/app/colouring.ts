import { computed, reactive, shallowRef, watch, type Ref } from 'vue';
import type { Colouring } from '../../core/charts/graph/scene';
import type { MenuItem } from '../ui';
import { colouringOf } from './attributes';
import { notify } from './notices';
import { useProject } from './project';
import { inSlices } from './slices';
import { useWorkbench, type StepId } from './workbench';

type Choice = { from: 'nothing' } | { from: 'step' | 'attribute'; title: string };

/** What colours the graph, and the menu that changes it. Each step remembers the analyst's choice. */
export function useColouring(): { colouring: Readonly<Ref<Colouring | undefined>>; items: Readonly<Ref<MenuItem[]>> } {
  const project = useProject();
  const workbench = useWorkbench();
  const choices = reactive(new Map<StepId, Choice>());
  watch(
    () => project.state?.session,
    () => choices.clear(),
  );

  const offered = computed(() => workbench.view.colourings ?? []);
  const attributes = computed(() => project.network?.attributes ?? []);
  const attribute = computed(() => {
    const choice = choices.get(workbench.step);
    return choice?.from === 'attribute' ? attributes.value.find(({ name }) => name === choice.title) : undefined;
  });
  const byStep = computed(() => {
    const choice = choices.get(workbench.step);
    if (attribute.value || choice?.from === 'nothing') return undefined;
    return offered.value.find(({ title }) => title === choice?.title) ?? offered.value[0];
  });

  const byAttribute = shallowRef<Colouring>();
  watch(attribute, async (chosen) => {
    byAttribute.value = undefined;
    if (!chosen) return;
    const colouring = await inSlices(colouringOf(chosen));
    if (chosen !== attribute.value) return;
    byAttribute.value = colouring;
    if (colouring) return;
    notify(`“${chosen.name}” has too many different values to colour by.`, 'info');
    choices.delete(workbench.step);
  });

  const item = (label: string, checked: boolean, choice: Choice, divided = false): MenuItem => ({
    ...{ label, checked, divided },
    run: () => choices.set(workbench.step, choice),
  });
  return {
    colouring: computed(() => byStep.value ?? byAttribute.value),
    items: computed(() => [
      item('Nothing', !byStep.value && !attribute.value, { from: 'nothing' }),
      ...offered.value.map(({ title }) => item(title, title === byStep.value?.title, { from: 'step', title })),
      ...attributes.value.map(({ name }, at) =>
        item(name, name === attribute.value?.name, { from: 'attribute', title: name }, at === 0),
      ),
    ]),
  };
}
