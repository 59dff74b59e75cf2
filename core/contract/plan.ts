import type { Calls } from './call';

export const planCalls = {} satisfies Calls;
