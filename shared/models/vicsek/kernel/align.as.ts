import { carry, cellStart, chunkStart, repeated } from "../../../engine/kernel/cells.as.ts";
import { cosines, keysOf, sines, uniforms } from "../../../engine/kernel/draws.as.ts";
import {
  current,
  draft,
  folded,
  liveLanes,
  plus,
  real,
  splat,
  squares,
  word,
} from "../../../engine/kernel/lanes.as.ts";
import {
  CELL_OF,
  CELLS,
  EXTENT,
  ID,
  ORDER,
  PUSH,
  VX,
  VY,
  X,
  Y,
} from "../../../engine/kernel/layout.ts";
import { neighbours, scratchOf } from "../../../engine/kernel/nearest.as.ts";
import * as at from "./layout.ts";

/**
 * Steers and moves one chunk of particles into the draft. In between, the draft's velocity holds
 * the sum of the headings that each follows, and its x holds their number.
 */
export function advanceChunk(chunk: i32): void {
  const start = chunkStart(chunk), end = chunkStart(chunk + 1);
  if (word(at.NEAREST) > 0) {
    for (let row = start; row < end; row += 4) sumNearest(scratchOf(chunk), row);
  } else {
    for (let row = start; row < end; row += 16) sumWithin(row, min(row + 16, end));
  }
  for (let row = start; row < end; row += 16) turn(row);
  carry(ID, start, end);
}

function sumNearest(scratch: i32, row: i32): void {
  const vxs = current(VX), vys = current(VY);
  const bytes = neighbours(scratch, row, word(at.NEAREST));
  let sumX = load<f32>(vxs + row), sumY = load<f32>(vys + row);
  for (let entry = scratch; entry < scratch + bytes; entry += 4) {
    sumX += load<f32>(vxs + load<i32>(entry));
    sumY += load<f32>(vys + load<i32>(entry));
  }
  store<f32>(draft(VX) + row, sumX);
  store<f32>(draft(VY) + row, sumY);
  store<f32>(draft(X) + row, f32((bytes >> 2) + 1));
}

/** The cell that a particle was sorted into. */
function cellOf(row: i32): i32 {
  return load<i32>(word(CELL_OF) + load<i32>(word(ORDER) + row));
}

/**
 * Sums the headings within the radius of up to four particles, each one's own among them. They are
 * next to each other in the sorted arrays, so each candidate is loaded once and tested against all
 * four lanes. Where they straddle the end of a strip, each strip's lanes take a turn.
 */
function sumWithin(row: i32, end: i32): void {
  const columns = word(CELLS), strips = word(CELLS + 1);
  const xs = current(X), ys = current(Y), vxs = current(VX), vys = current(VY);
  const x = v128.load(xs + row), y = v128.load(ys + row);
  const width = splat(EXTENT), height = splat(EXTENT + 1);
  const seeing = f32x4.mul(splat(at.RADIUS), splat(at.RADIUS));
  let sumX = f32x4.splat(0), sumY = sumX, seen = sumX;

  for (let first = row, next = row; first < end; first = next) {
    const strip = cellOf(first) / columns;
    next = min(end, cellStart((strip + 1) * columns));
    const limit = v128.and(seeing, v128.andnot(liveLanes(row, next), liveLanes(row, first)));
    const left = cellOf(first) - strip * columns - at.CELLS_PER_RADIUS;
    const across = min(columns, cellOf(next - 4) - cellOf(first) + 2 * at.CELLS_PER_RADIUS + 1);
    // Away from the box's edges no candidate has a nearer image.
    const seam = left < 0 || left + across >= columns || strip == 0 || strip == strips - 1;
    for (let from = repeated(left, columns), to = from + across; to > 0; from = 0, to -= columns) {
      for (let j = 0; j < min(3, strips); j++) {
        const line = repeated(strip - 1 + j, strips) * columns;
        const stop = cellStart(line + min(to, columns));
        for (let other = cellStart(line + from); other < stop; other += 4) {
          let dx = f32x4.sub(v128.load32_splat(xs + other), x);
          let dy = f32x4.sub(v128.load32_splat(ys + other), y);
          if (seam) {
            dx = folded(dx, width);
            dy = folded(dy, height);
          }
          const sees = f32x4.lt(squares(dx, dy), limit);
          seen = i32x4.sub(seen, sees);
          sumX = f32x4.add(sumX, v128.and(sees, v128.load32_splat(vxs + other)));
          sumY = f32x4.add(sumY, v128.and(sees, v128.load32_splat(vys + other)));
        }
      }
    }
  }
  v128.store(draft(VX) + row, sumX);
  v128.store(draft(VY) + row, sumY);
  v128.store(draft(X) + row, f32x4.convert_i32x4_s(seen));
}

/** Turns four particles to their sums, with the hazards' push and the noise, and moves them. */
function turn(row: i32): void {
  const draw = uniforms(keysOf(v128.load(current(ID) + row)), 0);
  const terms = v128.load(draft(X) + row);
  let pushX = v128.load(word(PUSH) + row), pushY = v128.load(word(PUSH + 1) + row);
  if (real(at.VECTORIAL_NOISE) > 0) {
    pushX = plus(pushX, splat(at.VECTORIAL_NOISE), cosines(draw));
    pushY = plus(pushY, splat(at.VECTORIAL_NOISE), sines(draw));
  }
  const sumX = plus(v128.load(draft(VX) + row), terms, pushX);
  const sumY = plus(v128.load(draft(VY) + row), terms, pushY);
  const length = f32x4.sqrt(squares(sumX, sumY));
  const decided = f32x4.gt(length, f32x4.splat(f32(at.UNDECIDED)));
  const wishX = v128.bitselect(f32x4.div(sumX, length), v128.load(current(VX) + row), decided);
  const wishY = v128.bitselect(f32x4.div(sumY, length), v128.load(current(VY) + row), decided);

  const kick = f32x4.mul(splat(at.ANGULAR_NOISE), f32x4.sub(draw, f32x4.splat(0.5)));
  const cosine = cosines(kick), sine = sines(kick);
  const vx = f32x4.sub(f32x4.mul(cosine, wishX), f32x4.mul(sine, wishY));
  const vy = plus(f32x4.mul(cosine, wishY), sine, wishX);
  v128.store(draft(VX) + row, vx);
  v128.store(draft(VY) + row, vy);
  v128.store(draft(X) + row, plus(v128.load(current(X) + row), splat(at.SPEED), vx));
  v128.store(draft(Y) + row, plus(v128.load(current(Y) + row), splat(at.SPEED), vy));
}
