// The build that never calls `new Function`, which the window's content security policy forbids.
import { Encoder } from 'cbor-x/index-no-eval';

/** Standard CBOR (RFC 8949, with the typed arrays of RFC 8746), which any CBOR library reads. */
const codec = new Encoder({
  useRecords: false,
  mapsAsObjects: true,
  variableMapSize: true,
  tagUint8Array: false,
  copyBuffers: true,
});

export function encode(value: unknown): Uint8Array<ArrayBuffer> {
  return codec.encode(value) as Uint8Array<ArrayBuffer>;
}

/** The value that the bytes start with, whatever follows it. Nothing if they are no CBOR. */
export function decodeFirst<Value>(bytes: Uint8Array): Value | undefined {
  let first: Value | undefined;
  try {
    codec.decodeMultiple(bytes, (value) => ((first = value), false));
  } catch {
    return undefined;
  }
  return first;
}

export function decode<Value>(bytes: Uint8Array): Value {
  return codec.decode(bytes) as Value;
}
