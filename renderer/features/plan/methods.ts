import { shallowRef, watch, type Ref } from 'vue';
import type { GoalId } from '../../../core/contract';
import type { MethodChoice } from '../../../core/contract/plan';
import { service } from '../../app/client';

/** The methods that serve these goals. The first goal's own comes first. */
export function useMethods(goals: () => readonly GoalId[]): Readonly<Ref<MethodChoice[]>> {
  const methods = shallowRef<MethodChoice[]>([]);
  watch(
    () => goals().join(),
    async () => (methods.value = (await Promise.all(goals().map((goal) => service.plan.methods({ goal })))).flat()),
    { immediate: true },
  );
  return methods;
}
