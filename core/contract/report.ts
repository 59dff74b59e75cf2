import type { Calls } from './call';

export const reportCalls = {} satisfies Calls;
