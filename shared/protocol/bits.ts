import { grown } from "../engine/agents.ts";

/** Maps 0, -1, 1, -2, ... to 0, 1, 2, 3, ... */
export function zigzag(value: number): number {
  return (value << 1) ^ (value >> 31);
}

export function unzigzag(code: number): number {
  return (code >>> 1) ^ -(code & 1);
}

/** A Rice code's run of zeros ends here, and the value follows whole. */
const RICE_ESCAPE = 14;
const RICE_WHOLE_BITS = 9;
/** The largest value that a Rice code holds. */
export const RICE_MAX = (1 << RICE_WHOLE_BITS) - 1;

/** Bytes that are not a valid frame. */
export class DamagedFrame extends Error {
  override readonly name = "DamagedFrame";
}

/** Writes bits into a growing buffer, the most significant first. */
export class BitWriter {
  /** Whole bytes written. */
  length = 0;
  #bytes = new Uint8Array(1024);
  #view = new DataView(this.#bytes.buffer);
  #pending = 0;
  #pendingBits = 0;

  /** Writes the low `width` bits of `value`, which has no others set. Up to 32 bits. */
  bits(value: number, width: number): void {
    if (width > 24) {
      this.bits(value >>> 16, width - 16);
      return this.bits(value & 0xffff, 16);
    }
    this.#reserve(4);
    const held = this.#pendingBits + width;
    this.#pending = (this.#pending << width) | value;
    // Four bytes are stored whether they are full or not, which spares a branch.
    this.#view.setInt32(this.length, this.#pending << (32 - held));
    this.length += held >> 3;
    this.#pendingBits = held & 7;
  }

  /** Writes a number below 2^31 in the Exp-Golomb code. */
  number(value: number): void {
    const width = 32 - Math.clz32(value + 1);
    this.bits(0, width - 1);
    this.bits(value + 1, width);
  }

  /** Writes a run of numbers up to `RICE_MAX` in the Rice code of an order from 0 to 6. */
  rice(values: ArrayLike<number>, from: number, to: number, order: number): void {
    this.#reserve(3 * (to - from) + 4);
    const [view, top] = [this.#view, 1 << order];
    let length = this.length, pending = this.#pending, held = this.#pendingBits;
    for (let at = from; at < to; at++) {
      const value = values[at];
      const run = value >> order;
      const width = run < RICE_ESCAPE ? run + 1 + order : RICE_ESCAPE + RICE_WHOLE_BITS;
      pending = (pending << width) | (run < RICE_ESCAPE ? top | (value & (top - 1)) : value);
      held += width;
      view.setInt32(length, pending << (32 - held));
      length += held >> 3;
      held &= 7;
    }
    this.length = length;
    this.#pending = pending;
    this.#pendingBits = held;
  }

  /** Writes whole bytes, from the start of the next byte on. */
  bytes(bytes: Uint8Array): void {
    this.align();
    this.#reserve(bytes.length);
    this.#bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Fills the last byte with zeros. */
  align(): void {
    this.bits(0, -this.#pendingBits & 7);
  }

  /** Returns a copy of all that was written, and starts again. */
  take(): Uint8Array<ArrayBuffer> {
    return this.lend().slice();
  }

  /** As `take`, but with no copy: the next write changes the bytes. */
  lend(): Uint8Array {
    this.align();
    const bytes = this.#bytes.subarray(0, this.length);
    this.length = 0;
    return bytes;
  }

  #reserve(more: number): void {
    if (this.length + more <= this.#bytes.length) return;
    this.#bytes = grown(this.#bytes, 2 * (this.length + more));
    this.#view = new DataView(this.#bytes.buffer);
  }
}

/** Reads what a `BitWriter` wrote, and throws `DamagedFrame` rather than read past the end. */
export class BitReader {
  readonly #bytes: Uint8Array;
  #next = 0;
  /** The coming bits, at the top of the word. */
  #window = 0;
  #windowBits = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  /** Bits not yet read. */
  get left(): number {
    return 8 * (this.#bytes.length - this.#next) + this.#windowBits;
  }

  bits(width: number): number {
    if (width > 24) return this.bits(width - 16) * 0x10000 + this.bits(16);
    if (width === 0) return 0;
    this.#refill();
    const value = this.#window >>> (32 - width);
    this.#skip(width);
    return value;
  }

  number(): number {
    let width = 0;
    while (this.bits(1) === 0) if (++width > 31) throw new DamagedFrame("A number is too long.");
    return 2 ** width - 1 + this.bits(width);
  }

  rice(order: number): number {
    this.#refill();
    const run = Math.clz32(this.#window);
    if (run >= RICE_ESCAPE) return this.bits(RICE_ESCAPE + RICE_WHOLE_BITS);
    const width = run + 1 + order;
    const low = (this.#window >>> (32 - width)) ^ (1 << order);
    this.#skip(width);
    return (run << order) | low;
  }

  /** Moves on to the start of the next byte. */
  align(): void {
    this.#skip(this.#windowBits & 7);
  }

  #refill(): void {
    while (this.#windowBits <= 24 && this.#next < this.#bytes.length) {
      this.#window |= this.#bytes[this.#next++] << (24 - this.#windowBits);
      this.#windowBits += 8;
    }
  }

  #skip(width: number): void {
    if (width > this.#windowBits) throw new DamagedFrame("The frame ends early.");
    this.#window <<= width;
    this.#windowBits -= width;
  }
}
