import { startEngine } from '../../main/worker/kernel-engine';

/** One thread, so that tests in parallel do not fight over cores. */
export const engine = startEngine({ threads: 1 });
