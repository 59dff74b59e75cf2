import type { Calls } from './call';

export const evaluateCalls = {} satisfies Calls;
