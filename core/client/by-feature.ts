/** Turns `object.feature.name(a, b)` into `invoke('feature.name', a, b)`. */
export function byFeature<Features, Options>(
  invoke: (name: string, input: unknown, options?: Options) => Promise<unknown>,
): Features {
  // Promises and reactive stores probe an object for `then` and for flags such as `__v_isRef`.
  const members = (member: (key: string) => unknown): object =>
    new Proxy(
      {},
      { get: (_, key) => (typeof key === 'string' && !/^(then$|toJSON$|_)/.test(key) ? member(key) : undefined) },
    );
  return members((feature) =>
    members((name) => (input: unknown, options?: Options) => invoke(`${feature}.${name}`, input, options)),
  ) as Features;
}
