import { shallowRef, watch, type Ref } from 'vue';
import { projectState } from './client';

/** How the analyst has arranged the window for the open project. It outlives a reload, and the next project starts afresh. */
export function useRemembered<Value>(name: string, initial: Value): Ref<Value> {
  const key = `sonde.${name}`;
  const session = (): string | undefined => projectState.value?.session;
  const saved = JSON.parse(sessionStorage.getItem(key) ?? 'null');
  const value: Ref<Value> = shallowRef(saved && saved.session === session() ? saved.value : initial);
  watch(session, () => (value.value = initial), { flush: 'sync' });
  watch(value, () => sessionStorage.setItem(key, JSON.stringify({ session: session(), value: value.value })));
  return value;
}
