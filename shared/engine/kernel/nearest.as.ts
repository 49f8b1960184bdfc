/**
 * The k nearest agents, for k up to 32. A search gathers everyone within a guessed radius, four
 * candidates at a time, and ranks them by counting, which needs no branch. It is exact whatever the
 * guess: one that is too short is tried again, and one that is too long is cut as the list fills.
 */
import { bandOf, cellStart, repeated } from "./cells.as.ts";
import { current, draft, folded, plus, real, splat, squares, word } from "./lanes.as.ts";
import * as at from "./layout.ts";

/** The lists in a chunk's scratch, by byte offset: the ranked two, then the candidates' four. */
const LIST_BYTES = 320;
const FOUND_SQUARES = LIST_BYTES;
const ROWS = 2 * LIST_BYTES;
const SQUARES = 3 * LIST_BYTES;
const RANKS = 4 * LIST_BYTES;
const IDS = 5 * LIST_BYTES;
/** A list this long is cut. There is room past it for the vectors that overhang. */
const FULL_BYTES = 256;
/** How much farther than last time a search looks at first. */
const MARGIN: f32 = 1.12;

export function scratchOf(chunk: i32): i32 {
  return word(at.SCRATCH) + ((chunk * at.SCRATCH_WORDS) << 2);
}

/** The squared distance of the agent found at this byte offset of the list. */
export function foundSquare(scratch: i32, entry: i32): f32 {
  return load<f32>(scratch + entry, FOUND_SQUARES);
}

/** Puts each candidate in the place that its rank gives, and returns the sum of the ranks. */
function place(scratch: i32, bytes: i32): i32 {
  let total = 0;
  for (let entry = scratch; entry < scratch + bytes; entry += 4) {
    const rank = load<i32>(entry, RANKS);
    total += rank;
    store<i32>(scratch + (rank << 2), load<i32>(entry, ROWS));
    store<i32>(scratch + (rank << 2), load<i32>(entry, SQUARES), FOUND_SQUARES);
  }
  return total;
}

/** Sorts the candidates into the ranked lists: nearest first, and the lower id first on a tie. */
function rank(scratch: i32, bytes: i32): void {
  const end = scratch + bytes;
  for (let block = scratch; block < end; block += 48) {
    const a = v128.load(block, SQUARES);
    const b = v128.load(block, SQUARES + 16);
    const c = v128.load(block, SQUARES + 32);
    let beforeA = i32x4.splat(0), beforeB = beforeA, beforeC = beforeA;
    for (let entry = scratch; entry < end; entry += 4) {
      // A square's bits order as it does.
      const other = v128.load32_splat(entry, SQUARES);
      beforeA = i32x4.sub(beforeA, i32x4.gt_s(a, other));
      beforeB = i32x4.sub(beforeB, i32x4.gt_s(b, other));
      beforeC = i32x4.sub(beforeC, i32x4.gt_s(c, other));
    }
    v128.store(block, beforeA, RANKS);
    v128.store(block, beforeB, RANKS + 16);
    v128.store(block, beforeC, RANKS + 32);
  }
  // Ranks add up to 0 + 1 + 2 + ... unless two are the same.
  const count = bytes >> 2;
  if (2 * place(scratch, bytes) == count * (count - 1)) return;

  for (let entry = scratch; entry < end; entry += 4) {
    store<i32>(entry, load<i32>(current(at.ID) + load<i32>(entry, ROWS)), IDS);
  }
  for (let block = scratch; block < end; block += 16) {
    const own = v128.load(block, SQUARES);
    const ids = v128.load(block, IDS);
    let before = v128.load(block, RANKS);
    for (let entry = scratch; entry < end; entry += 4) {
      const tied = i32x4.eq(own, v128.load32_splat(entry, SQUARES));
      before = i32x4.sub(before, v128.and(tied, i32x4.gt_s(ids, v128.load32_splat(entry, IDS))));
    }
    v128.store(block, before, RANKS);
  }
  place(scratch, bytes);
}

/** Lists those within `radius`, or at least the `wanted` bytes' worth nearest. Returns the bytes. */
function gather(scratch: i32, x: f32, y: f32, z: f32, radius: f32, wanted: i32, skip: i32): i32 {
  const columns = word(at.CELLS), strips = word(at.CELLS + 1), sheets = word(at.CELLS + 2);
  const cover = radius * 1.00001 + real(at.SLACK);
  const left = bandOf(x - cover, 0), top = bandOf(y - cover, 1), low = bandOf(z - cover, 2);
  const across = min(columns, bandOf(x + cover, 0) - left + 1);
  const down = min(strips, bandOf(y + cover, 1) - top + 1);
  const up = min(sheets, bandOf(z + cover, 2) - low + 1);
  const firstColumn = repeated(left, columns), firstStrip = repeated(top, strips);
  const xs = current(at.X), ys = current(at.Y), zs = current(at.Z);
  const ownX = f32x4.splat(x), ownY = f32x4.splat(y), ownZ = f32x4.splat(z);
  const skipped = i32x4.splat(skip);
  const packings = word(at.PACKINGS);
  const periodic = word(at.PERIODIC) != 0;
  let limit = f32x4.splat(radius * radius);
  let entry = scratch;

  // Columns that run off the grid's edge go on from its start, in a second pass.
  for (let from = firstColumn, to = from + across; to > 0; from = 0, to -= columns) {
    const last = min(to, columns);
    for (let k = 0, sheet = repeated(low, sheets); k < up; k++) {
      for (let j = 0, strip = firstStrip; j < down; j++) {
        const line = (sheet * strips + strip) * columns;
        const end = cellStart(line + last);
        const ends = i32x4.splat(end);
        for (let row = cellStart(line + from); row < end; row += 16) {
          const dx = f32x4.sub(v128.load(xs + row), ownX);
          const dy = f32x4.sub(v128.load(ys + row), ownY);
          let square: v128;
          if (periodic) {
            square = squares(folded(dx, splat(at.EXTENT)), folded(dy, splat(at.EXTENT + 1)));
          } else {
            const dz = f32x4.sub(v128.load(zs + row), ownZ);
            square = plus(squares(dx, dy), dz, dz);
          }
          const rows = i32x4.add(i32x4.splat(row), i32x4(0, 4, 8, 12));
          const others = v128.andnot(i32x4.gt_s(ends, rows), i32x4.eq(rows, skipped));
          const chosen = i32x4.bitmask(v128.and(others, f32x4.le(square, limit)));
          const packing = v128.load(packings + (chosen << 4));
          v128.store(entry, i8x16.swizzle(rows, packing), ROWS);
          v128.store(entry, i8x16.swizzle(square, packing), SQUARES);
          entry += popcnt(chosen) << 2;
          if (entry - scratch >= FULL_BYTES) {
            rank(scratch, entry - scratch);
            memory.copy(scratch + ROWS, scratch, wanted);
            memory.copy(scratch + SQUARES, scratch + FOUND_SQUARES, wanted);
            limit = f32x4.splat(foundSquare(scratch, wanted - 4));
            entry = scratch + wanted;
          }
        }
        strip = select<i32>(0, strip + 1, strip + 1 == strips);
      }
      sheet = select<i32>(0, sheet + 1, sheet + 1 == sheets);
    }
  }
  return entry - scratch;
}

/**
 * Leaves the byte offsets of the `k` agents nearest to a point at the start of `scratch`, and
 * returns the length of that list in bytes. The box is periodic and flat, or bounded and deep.
 *
 * @param skip The byte offset of an agent to leave out, or a negative number.
 * @param guess A radius that probably holds them, or 0.
 */
export function nearest(scratch: i32, x: f32, y: f32, z: f32, k: i32, skip: i32, guess: f32): i32 {
  const wanted = min(k, word(at.COUNT) - i32(skip >= 0)) << 2;
  if (wanted <= 0) return 0;
  let radius = guess > real(at.SLACK) ? guess : 1 / real(at.SCALE + 1);
  for (let growth: f32 = 1.2; radius < f32.MAX_VALUE; radius *= growth, growth += 0.3) {
    const bytes = gather(scratch, x, y, z, radius, wanted, skip);
    if (bytes < wanted) continue;
    rank(scratch, bytes);
    return wanted;
  }
  return 0;
}

/** `nearest` around an agent in a step. It notes in the draft how far it went, for the next. */
export function neighbours(scratch: i32, row: i32, k: i32): i32 {
  const x = load<f32>(current(at.X) + row), y = load<f32>(current(at.Y) + row);
  const z = word(at.PERIODIC) != 0 ? f32(0) : load<f32>(current(at.Z) + row);
  const bytes = nearest(scratch, x, y, z, k, row, MARGIN * load<f32>(current(at.REACH) + row));
  store<f32>(draft(at.REACH) + row, bytes > 0 ? sqrt<f32>(foundSquare(scratch, bytes - 4)) : 0);
  return bytes;
}

/** Answers one search from outside the kernel. */
export function probe(): void {
  const x = real(at.PROBE_AT), y = real(at.PROBE_AT + 1), z = real(at.PROBE_AT + 2);
  const bytes = nearest(scratchOf(0), x, y, z, word(at.PROBE_COUNT), word(at.PROBE_SKIP) << 2, 0);
  store<i32>(at.PROBE_COUNT << 2, bytes >> 2);
}
