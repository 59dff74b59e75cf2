import { shallowRef } from 'vue';
import { hasCode, SondeError } from '../../core/contract';
import { refusals } from '../ui/entry';
import { withoutFlags } from './without-flags';

const FADE_MILLISECONDS = 4000;

export interface Notice {
  tone: 'success' | 'info' | 'warning' | 'error';
  text: string;
  /** A way out, as a button. */
  action?: { label: string; run(): unknown };
}

export const notices = shallowRef<Notice[]>([]);

/** Good news fades. Warnings, errors and offers stay until they are dismissed, or what they are about has gone. */
export function fades({ tone, action }: Notice): boolean {
  return (tone === 'success' || tone === 'info') && !action;
}

export function notify(text: string, tone: Notice['tone'] = 'success', action?: Notice['action']): void {
  const notice = { text: withoutFlags(text), tone, action };
  notices.value = [...notices.value.filter((other) => other.text !== notice.text).slice(-2), notice];
  if (fades(notice)) setTimeout(() => dismiss(notice), FADE_MILLISECONDS);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

/** What to tell the analyst about a failure. Cancelling is not one. */
export function messageOf(error: unknown): string | undefined {
  if (hasCode(error, 'cancelled')) return undefined;
  if (error instanceof SondeError) return withoutFlags(error.message);
  console.error(error);
  return `Something went wrong in Sonde: ${error instanceof Error ? error.message : String(error)}`;
}

export function reportError(error: unknown): void {
  const message = messageOf(error);
  if (!message) return;
  notify(message, 'error');
  refusals.value++;
}
