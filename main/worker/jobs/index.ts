/** Every function that these modules export is a job: `(input, context: JobContext) => result`. */
export const jobModules = {
  data: () => import('./data'),
  view: () => import('./view'),
  plan: () => import('./plan'),
  label: () => import('./label'),
  evaluate: () => import('./evaluate'),
  arrivals: () => import('./arrivals'),
  report: () => import('./report'),
};
