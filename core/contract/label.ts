import type { Calls } from './call';

export const labelCalls = {} satisfies Calls;
