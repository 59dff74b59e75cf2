import type { Calls } from './call';

export const viewCalls = {} satisfies Calls;
