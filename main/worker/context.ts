export type { JobContext } from '../../core/workflows/context';
