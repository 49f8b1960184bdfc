import { log } from "./math.ts";

const TWO_POW_26 = 67108864;
const TWO_POW_53 = 9007199254740992;
const GOLDEN = 0x9e3779b9;

/** Scrambles 32 bits so that each input bit reaches every output bit (MurmurHash3's finaliser). */
export function mix(bits: number): number {
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** Folds one more 32-bit word into a key. Draws made from keys do not depend on any order. */
export function extendKey(key: number, word: number): number {
  return mix((mix((key + GOLDEN) | 0) + word) | 0);
}

/** The draw in [0, 1) that belongs to a key. It has 24 bits, so single precision holds it exactly. */
export function keyedUniform(key: number): number {
  return (key >>> 8) / 16777216;
}

/** The xoshiro128** generator of Blackman and Vigna. */
export class Random {
  /** The whole state. Saving and restoring it saves and restores the stream. */
  readonly state: Int32Array = new Int32Array(4);

  /** @param seed A whole number from 0 to 2^32 - 1. */
  constructor(seed: number) {
    for (let i = 0; i < 4; i++) this.state[i] = mix((seed + Math.imul(i + 1, GOLDEN)) | 0);
  }

  /** 32 random bits, as a signed integer. */
  bits(): number {
    const s = this.state;
    const scaled = Math.imul(s[1], 5);
    const result = Math.imul((scaled << 7) | (scaled >>> 25), 9);
    const shifted = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = (s[3] << 11) | (s[3] >>> 21);
    return result;
  }

  /** Uniform in [0, 1), with 53 bits. */
  next(): number {
    return ((this.bits() >>> 5) * TWO_POW_26 + (this.bits() >>> 6)) / TWO_POW_53;
  }

  /** A standard normal draw, by Marsaglia's polar method. */
  normal(): number {
    for (;;) {
      const x = this.between(-1, 1);
      const y = this.between(-1, 1);
      const square = x * x + y * y;
      if (square > 0 && square < 1) return x * Math.sqrt((-2 * log(square)) / square);
    }
  }

  /** Uniform in [low, high). */
  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }
}
