/** The codes for long lists of records, which take them one field at a time. */
import { type BitReader, type BitWriter, DamagedFrame, unzigzag, zigzag } from "./bits.ts";

/** A list of at least this many agents repays a header for each field. */
export const LONG_LIST = 64;
/** The Exp-Golomb code takes no difference this large. */
const TOO_FAR = 2 ** 30;

/** One field of a run of records: every `stride`th of `values`, from `start` to before `end`. */
export interface StridedColumn {
  readonly values: Int32Array;
  readonly start: number;
  readonly end: number;
  readonly stride: number;
}

/**
 * Writes a column as offsets from its least value, or as differences from one value to the next if
 * that is shorter.
 *
 * @param rise The difference that costs the least.
 */
export function writeColumn(out: BitWriter, column: StridedColumn, rise: number): void {
  const { values, start, end, stride } = column;
  let least = values[start], most = least, count = 0, differenceBits = 0;
  for (let at = start, last = 0; at < end; last = values[at], at += stride, count++) {
    least = Math.min(least, values[at]);
    most = Math.max(most, values[at]);
    const code = zigzag(values[at] - last - rise) >>> 0;
    differenceBits += code < TOO_FAR ? 63 - 2 * Math.clz32(code + 1) : Infinity;
  }
  const width = 32 - Math.clz32(most - least);
  const byDifference = differenceBits < count * width;
  out.bits(+byDifference, 1);
  if (byDifference) {
    for (let at = start, last = 0; at < end; last = values[at], at += stride) {
      out.number(zigzag(values[at] - last - rise));
    }
    return;
  }
  out.bits(least >>> 0, 32);
  out.bits(width, 6);
  for (let at = start; at < end; at += stride) out.bits(values[at] - least, width);
}

/** Fills a column with what `writeColumn` wrote. */
export function readColumn(input: BitReader, column: StridedColumn, rise: number): void {
  const { values, start, end, stride } = column;
  if (input.bits(1) === 1) {
    for (let at = start, last = 0; at < end; last = values[at], at += stride) {
      values[at] = last + rise + unzigzag(input.number());
    }
    return;
  }
  const least = input.bits(32);
  const width = input.bits(6);
  if (width > 32) throw new DamagedFrame("A column is too wide.");
  for (let at = start; at < end; at += stride) values[at] = least + input.bits(width);
}

/** Writes those of a column of zigzagged changes that are not zero, and where they are. */
export function writeChanges(out: BitWriter, { values, start, end, stride }: StridedColumn): void {
  let changed = 0;
  for (let at = start; at < end; at += stride) changed += +(values[at] !== 0);
  out.number(changed);
  for (let at = start, passed = 0; at < end; at += stride) {
    if (values[at] === 0) passed++;
    else {
      out.number(passed);
      out.number(values[at] - 1);
      passed = 0;
    }
  }
}

/** Adds what `writeChanges` wrote to a column. */
export function readChanges(input: BitReader, { values, start, end, stride }: StridedColumn): void {
  for (let changed = input.number(), at = start; changed > 0; changed--, at += stride) {
    at += input.number() * stride;
    if (at >= end) throw new DamagedFrame("No such agent.");
    values[at] += unzigzag(input.number() + 1);
  }
}
