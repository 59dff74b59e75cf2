/** `array` if it has a place for `index`, and otherwise a longer copy whose new places hold `blank`. */
export function withRoomFor<Values extends Int32Array | Float64Array | Uint16Array | Uint8Array>(
  array: Values,
  index: number,
  blank = 0,
): Values {
  if (index < array.length) return array;
  const longer = new (array.constructor as new (length: number) => Values)(Math.max(2 * array.length, index + 16));
  longer.set(array);
  if (blank !== 0) longer.fill(blank, array.length);
  return longer;
}
