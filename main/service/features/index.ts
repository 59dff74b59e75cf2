import type { Contract } from '../../../core/contract/service';
import type { Feature } from '../context';

/** Loaded on first use, so that a command pays only for what it calls. */
export const features: Record<keyof Contract, () => Promise<{ default: Feature }>> = {
  project: () => import('./project'),
  data: () => import('./data'),
  view: () => import('./view'),
  plan: () => import('./plan'),
  label: () => import('./label'),
  conclusions: () => import('./conclusions'),
  evaluate: () => import('./evaluate'),
  arrivals: () => import('./arrivals'),
  report: () => import('./report'),
};
