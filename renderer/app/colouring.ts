import { computed, shallowRef, watch, type Ref } from 'vue';
import type { Colouring } from '../../core/charts/graph/scene';
import type { MenuItem } from '../ui';
import { colouringsOf } from './attributes';
import { notify } from './notices';
import { useProject } from './project';
import { useRemembered } from './remembered';
import { inSlices } from './slices';
import { useWorkbench, type StepId } from './workbench';

interface Choice {
  from: 'nothing' | 'step' | 'attribute';
  title?: string;
  /** For whole numbers, which may be classes or amounts. */
  kind?: Colouring['kind'];
}

/** What colours the graph, and the menu that changes it. Each step remembers the analyst's choice. */
export function useColouring(): { colouring: Readonly<Ref<Colouring | undefined>>; items: Readonly<Ref<MenuItem[]>> } {
  const project = useProject();
  const workbench = useWorkbench();
  const choices = useRemembered<Partial<Record<StepId, Choice>>>('colouring', {});
  const choice = computed(() => choices.value[workbench.step]);
  const choose = (chosen?: Choice): void => void (choices.value = { ...choices.value, [workbench.step]: chosen });

  const offered = computed(() => workbench.view.colourings ?? []);
  const attributes = computed(() => project.network?.attributes ?? []);
  const attribute = computed(() =>
    choice.value?.from === 'attribute' ? attributes.value.find(({ name }) => name === choice.value!.title) : undefined,
  );
  const byStep = computed(() => {
    if (attribute.value || choice.value?.from === 'nothing') return undefined;
    return offered.value.find(({ title }) => title === choice.value?.title) ?? offered.value[0];
  });

  const ways = shallowRef<Colouring[]>([]);
  const byAttribute = computed(() => ways.value.find(({ kind }) => kind === choice.value?.kind) ?? ways.value.at(0));
  watch(
    attribute,
    async (chosen) => {
      ways.value = [];
      if (!chosen) return;
      const found = await inSlices(colouringsOf(chosen));
      if (chosen !== attribute.value) return;
      ways.value = found!;
      if (found!.length > 0) return;
      notify(`“${chosen.name}” has too many different values to colour by.`, 'info');
      choose(undefined);
    },
    { immediate: true },
  );

  const item = (label: string, checked: boolean, chosen: Choice, divided = false): MenuItem => ({
    ...{ label, checked, divided },
    run: () => choose(chosen),
  });
  const otherWays = computed(() =>
    ways.value
      .filter((way) => way !== byAttribute.value)
      .map(({ title, kind }): MenuItem => ({
        label: `Show ${title} as ${kind === 'scale' ? 'a scale' : 'classes'}`,
        run: () => choose({ from: 'attribute', title, kind }),
      })),
  );
  return {
    colouring: computed(() => byStep.value ?? byAttribute.value),
    items: computed(() => [
      ...otherWays.value,
      item('Nothing', !byStep.value && !attribute.value, { from: 'nothing' }, otherWays.value.length > 0),
      ...offered.value.map(({ title }) => item(title, title === byStep.value?.title, { from: 'step', title })),
      ...attributes.value.map(({ name }, at) =>
        item(name, name === attribute.value?.name, { from: 'attribute', title: name }, at === 0),
      ),
    ]),
  };
}
