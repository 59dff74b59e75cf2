import type { Calls } from './call';

export const arrivalsCalls = {} satisfies Calls;
