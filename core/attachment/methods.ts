/** Every predictor of a newcomer's value. A `constant` one gives all newcomers (of one user) the same number. */
export const methods = {
  mean: { title: 'Plain mean', constant: true },
  median: { title: 'Plain median', constant: true },
  uniform: { title: 'Uniform attachment', constant: true },
  preferential: { title: 'Preferential attachment', constant: true },
  published: { title: 'Published model', constant: true },
  unconditioned: { title: 'Learned attachment', constant: true },
  'link-average': { title: 'Average over known links', constant: false },
  attributes: { title: 'Given attributes', constant: false },
  links: { title: 'Given known links', constant: false },
  'attributes+links': { title: 'Given attributes and links', constant: false },
  ratings: { title: 'Given first ratings', constant: false },
  'attributes+ratings': { title: 'Given attributes and ratings', constant: false },
  taste: { title: 'Taste model', constant: false },
  bias: { title: 'Peer: item bias', constant: false },
  ridge: { title: 'Peer: ridge on attributes', constant: false },
  'bias+ridge': { title: 'Peer: bias and ridge', constant: false },
} as const;
export type MethodId = keyof typeof methods;

export interface Predictor {
  readonly method: MethodId;
  /** To the grid on which the values lie. */
  readonly rounded: boolean;
}

export function predictorTitle({ method, rounded }: Predictor): string {
  return methods[method].title + (rounded ? ', rounded' : '');
}
