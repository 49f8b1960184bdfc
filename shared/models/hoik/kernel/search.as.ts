import {
  current,
  liveLanes,
  real,
  squares,
  sumLanes,
  word,
} from "../../../engine/kernel/lanes.as.ts";
import { ID, VX, VY, X, Y } from "../../../engine/kernel/layout.ts";
import { bandOf, cellStart, report } from "./grid.as.ts";
import * as at from "./layout.ts";

/**
 * The nearest prey strictly within `radius`, the lowest id on a tie, as a byte offset, or -4.
 *
 * @param skip The byte offset of a prey to leave out.
 */
function nearestWithin(x: f32, y: f32, radius: f32, skip: i32): i32 {
  const xs = current(X), ys = current(Y), ids = current(ID);
  const left = bandOf(x - radius, word(at.COLUMNS));
  const right = bandOf(x + radius, word(at.COLUMNS));
  const bottom = bandOf(y + radius, word(at.STRIPS));
  // A square's bits order as it does, so one comparison settles distance and then id.
  let least = u64(reinterpret<u32>(radius * radius)) << 32;
  let nearest = -4;
  for (let strip = bandOf(y - radius, word(at.STRIPS)); strip <= bottom; strip++) {
    for (let row = cellStart(strip, left), end = cellStart(strip, right + 1); row < end; row += 4) {
      const dx = load<f32>(xs + row) - x;
      const dy = load<f32>(ys + row) - y;
      const rank = (u64(reinterpret<u32>(dx * dx + dy * dy)) << 32) | u64(load<u32>(ids + row));
      const better = (i32(rank < least) & i32(row != skip)) != 0;
      least = select<u64>(rank, least, better);
      nearest = select<i32>(row, nearest, better);
    }
  }
  return nearest;
}

/** Finds the nearest prey of each hoik in one chunk. */
export function seek(chunk: i32): void {
  const end = min(word(at.HOIKS), (chunk + 1) * at.CHUNK_HOIKS) << 2;
  for (let hoik = (chunk * at.CHUNK_HOIKS) << 2; hoik < end; hoik += 4) {
    const x = load<f32>(word(at.THREAT_X) + hoik);
    const y = load<f32>(word(at.THREAT_Y) + hoik);
    store<i32>(word(at.NEAREST) + hoik, nearestWithin(x, y, real(at.SIGHT), -4) >> 2);
  }
}

/** The distance from one prey to the nearest other, however far that is. */
function lonelyDistance(row: i32): f32 {
  const x = load<f32>(current(X) + row);
  const y = load<f32>(current(Y) + row);
  for (let radius: f32 = 2 / real(at.SCALE); radius < f32.MAX_VALUE; radius *= 2) {
    const other = nearestWithin(x, y, radius, row);
    if (other < 0) continue;
    const dx = load<f32>(current(X) + other) - x;
    const dy = load<f32>(current(Y) + other) - y;
    return sqrt<f32>(dx * dx + dy * dy);
  }
  return 0;
}

/** Adds up each prey's distance to the nearest other, over one strip. */
export function spacingOfStrip(strip: i32): void {
  const columns = word(at.COLUMNS);
  const xs = current(X), ys = current(Y);
  const end = cellStart(strip, columns);
  const bottom = min(word(at.STRIPS) - 1, strip + 1);
  // The cells around a prey settle the question only for a distance under one cell.
  const certain = f32x4.splat(0.99 / real(at.SCALE));
  let total = f32x4.splat(0);
  let lonely: f32 = 0;
  for (let row = cellStart(strip, 0); row < end; row += 16) {
    const x = v128.load(xs + row);
    const y = v128.load(ys + row);
    const rows = i32x4.add(i32x4.splat(row), i32x4(0, 4, 8, 12));
    const left = max(0, bandOf(load<f32>(xs + row), columns) - 1);
    const right = min(columns - 1, bandOf(load<f32>(xs + min(row + 12, end - 4)), columns) + 1);
    let least = f32x4.splat(f32.MAX_VALUE);
    for (let line = max(0, strip - 1); line <= bottom; line++) {
      const stop = cellStart(line, right + 1);
      for (let other = cellStart(line, left); other < stop; other += 4) {
        const dx = f32x4.sub(v128.load32_splat(xs + other), x);
        const dy = f32x4.sub(v128.load32_splat(ys + other), y);
        // Compared as unsigned bits, all ones is the farthest, which rules out the prey itself.
        least = i32x4.min_u(least, v128.or(squares(dx, dy), i32x4.eq(rows, i32x4.splat(other))));
      }
    }
    const distance = f32x4.sqrt(least);
    const live = liveLanes(row, end);
    const near = f32x4.lt(distance, certain);
    total = f32x4.add(total, v128.and(v128.and(live, near), distance));
    for (let lanes = i32x4.bitmask(v128.andnot(live, near)); lanes != 0; lanes &= lanes - 1) {
      lonely += lonelyDistance(row + (ctz(lanes) << 2));
    }
  }
  report(strip, 0, sumLanes(total) + lonely);
}

/** Adds up the unit velocities of one strip. */
export function headingOfStrip(strip: i32): void {
  const end = cellStart(strip, word(at.COLUMNS));
  const zero = f32x4.splat(0);
  let sumX = zero, sumY = zero;
  for (let row = cellStart(strip, 0); row < end; row += 16) {
    const vx = v128.load(current(VX) + row);
    const vy = v128.load(current(VY) + row);
    const speed = f32x4.sqrt(squares(vx, vy));
    const counts = v128.and(liveLanes(row, end), f32x4.gt(speed, zero));
    sumX = f32x4.add(sumX, v128.and(counts, f32x4.div(vx, speed)));
    sumY = f32x4.add(sumY, v128.and(counts, f32x4.div(vy, speed)));
  }
  report(strip, 0, sumLanes(sumX));
  report(strip, 1, sumLanes(sumY));
}
