import { crc32 } from 'node:zlib';

const POLYNOMIAL = 0xedb88320;

/** Other damage passes for one flipped bit with the chance (bits / 2³²), which is 0.2% at this length. */
const LONGEST = 1 << 20;

/**
 * Whether the bytes have this CRC-32, once a single flipped bit has been put back in place. The CRC is linear, so the
 * syndrome of the bit k places from the end is xᵏ modulo the polynomial, whatever the other bits are.
 */
export function repairBit(bytes: Uint8Array, checksum: number): boolean {
  const syndrome = crc32(bytes) ^ checksum;
  if (syndrome === 0) return true;
  if (bytes.length > LONGEST) return false;
  for (let bit = 8 * bytes.length - 1, power = 1; bit >= 0; bit--) {
    power = (power >>> 1) ^ (power & 1 ? POLYNOMIAL : 0);
    if (power !== syndrome) continue;
    bytes[bit >> 3] ^= 1 << (bit & 7);
    return true;
  }
  // The flipped bit may be one of the checksum's own.
  return (syndrome & (syndrome - 1)) === 0;
}
