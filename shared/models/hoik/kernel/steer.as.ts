import {
  CELL_OF,
  CURRENT,
  DRAFT,
  ID,
  STARTS,
  VX,
  VY,
  X,
  Y,
} from "../../../engine/kernel/layout.ts";
import {
  current,
  liveLanes,
  splat,
  squares,
  sumLanes,
  word,
} from "../../../engine/kernel/lanes.as.ts";
import { bandOf, bandsOf, cellStart, report } from "./grid.as.ts";
import * as at from "./layout.ts";

function blocksAcross(): i32 {
  return (word(at.COLUMNS) >> at.BLOCK_BITS) + 1;
}

/** Files each threat under its block in its own strip and in the two beside it. */
export function fileThreats(): void {
  const strips = word(at.STRIPS);
  const across = blocksAcross();
  // There is a spare strip of blocks on each side, so the three strips need no range check.
  const blocks = (strips + 2) * across;
  const slots = word(at.FILED_STARTS) + 4;
  memory.fill(slots, 0, blocks << 2);
  for (let pass = 0; pass < 2; pass++) {
    for (let threat = 0, end = word(at.THREATS) << 2; threat < end; threat += 4) {
      const column = bandOf(load<f32>(word(at.THREAT_X) + threat), word(at.COLUMNS));
      const strip = bandOf(load<f32>(word(at.THREAT_Y) + threat), strips);
      let slot = slots + ((strip * across + (column >> at.BLOCK_BITS)) << 2);
      for (let copy = 0; copy < 3; copy++, slot += across << 2) {
        const entry = load<i32>(slot);
        store<i32>(slot, entry + 4);
        if (pass == 1) store<i32>(word(at.FILED) + entry, threat);
      }
    }
    if (pass == 1) return;
    for (let slot = slots, end = slots + (blocks << 2), total = 0; slot < end; slot += 4) {
      const count = load<i32>(slot);
      store<i32>(slot, total);
      total += count;
    }
  }
}

/** Stores the first `bytes` of a vector. The rest of it belongs to another strip. */
function storeSome(address: i32, values: v128, bytes: i32): void {
  if (bytes >= 16) return v128.store(address, values);
  v128.store32_lane(address, values, 0);
  if (bytes > 4) v128.store32_lane(address + 4, values, 1);
  if (bytes > 8) v128.store32_lane(address + 8, values, 2);
}

function nudge(position: v128, far: v128): v128 {
  const inward = v128.and(f32x4.lt(position, splat(at.MARGIN)), splat(at.EDGE_TURN));
  return f32x4.sub(inward, v128.and(f32x4.gt(position, far), splat(at.EDGE_TURN)));
}

/**
 * Steers and moves the prey of one strip, four at a time. The four are next to each other in the
 * sorted arrays, so they have nearly the same candidates: three runs of rows, each of which is
 * loaded once and tested against all four lanes. No sum has to cross lanes.
 */
export function steerStrip(strip: i32): void {
  const columns = word(at.COLUMNS);
  const xs = current(X), ys = current(Y), vxs = current(VX), vys = current(VY);
  const toDraft = word(DRAFT) - word(CURRENT);
  const start = cellStart(strip, 0);
  const end = cellStart(strip, columns);
  const topLine = word(STARTS) + ((max(0, strip - 1) * columns) << 2);
  const bottomLine = word(STARTS) + ((min(word(at.STRIPS) - 1, strip + 1) * columns) << 2);
  const blocks = word(at.FILED_STARTS) + (((strip + 1) * blocksAcross()) << 2);
  const zero = f32x4.splat(0);
  const one = f32x4.splat(1);
  const seeing = f32x4.mul(splat(at.VISION), splat(at.VISION));
  const crowding = f32x4.mul(splat(at.SEPARATION_RANGE), splat(at.SEPARATION_RANGE));
  let totalVx = zero, totalVy = zero, caughtCount = 0;

  for (let row = start; row < end; row += 16) {
    const x = v128.load(xs + row);
    const y = v128.load(ys + row);
    const left = max(0, bandOf(load<f32>(xs + row), columns) - 1);
    const right = min(columns - 1, bandOf(load<f32>(xs + min(row + 12, end - 4)), columns) + 1);

    let seen = zero, sumX = zero, sumY = zero, sumVx = zero, sumVy = zero;
    let closeX = zero, closeY = zero;
    for (let line = topLine; line <= bottomLine; line += columns << 2) {
      const stop = load<i32>(line + (right << 2), 4) << 2;
      for (let other = load<i32>(line + (left << 2)) << 2; other < stop; other += 4) {
        const dx = f32x4.sub(v128.load32_splat(xs + other), x);
        const dy = f32x4.sub(v128.load32_splat(ys + other), y);
        const square = squares(dx, dy);
        const close = f32x4.lt(square, crowding);
        closeX = f32x4.add(closeX, v128.and(close, dx));
        closeY = f32x4.add(closeY, v128.and(close, dy));
        const sees = f32x4.lt(square, seeing);
        seen = i32x4.sub(seen, sees);
        sumX = f32x4.add(sumX, v128.and(sees, dx));
        sumY = f32x4.add(sumY, v128.and(sees, dy));
        sumVx = f32x4.add(sumVx, v128.and(sees, v128.load32_splat(vxs + other)));
        sumVy = f32x4.add(sumVy, v128.and(sees, v128.load32_splat(vys + other)));
      }
    }

    // Each prey has seen itself, at an offset of zero: take it out of the count and the velocities.
    let vx = v128.load(vxs + row);
    let vy = v128.load(vys + row);
    const n = f32x4.sub(f32x4.convert_i32x4_s(seen), one);
    const toward = v128.and(f32x4.gt(n, zero), f32x4.div(splat(at.COHESION), n));
    const along = v128.and(f32x4.gt(n, one), splat(at.ALIGNMENT));
    const share = f32x4.div(one, f32x4.pmax(one, f32x4.sub(n, one)));
    const alongX = f32x4.mul(along, f32x4.sub(f32x4.mul(f32x4.sub(sumVx, vx), share), vx));
    const alongY = f32x4.mul(along, f32x4.sub(f32x4.mul(f32x4.sub(sumVy, vy), share), vy));
    const flockX = f32x4.sub(f32x4.mul(toward, sumX), f32x4.mul(splat(at.SEPARATION), closeX));
    const flockY = f32x4.sub(f32x4.mul(toward, sumY), f32x4.mul(splat(at.SEPARATION), closeY));
    const flockingVx = vx = f32x4.add(vx, f32x4.add(flockX, alongX));
    const flockingVy = vy = f32x4.add(vy, f32x4.add(flockY, alongY));

    let caught = zero;
    const filed = word(at.FILED);
    const lastEntry = load<i32>(blocks + ((right >> at.BLOCK_BITS) << 2), 4);
    let entry = load<i32>(blocks + ((left >> at.BLOCK_BITS) << 2));
    for (; entry < lastEntry; entry += 4) {
      const threat = load<i32>(filed + entry);
      const dx = f32x4.sub(v128.load32_splat(word(at.THREAT_X) + threat), x);
      const dy = f32x4.sub(v128.load32_splat(word(at.THREAT_Y) + threat), y);
      const distance = f32x4.sqrt(squares(dx, dy));
      const pushes = v128.and(f32x4.gt(distance, zero), f32x4.lt(distance, splat(at.VISION)));
      const push = v128.and(pushes, f32x4.div(splat(at.AVOIDANCE), distance));
      vx = f32x4.sub(vx, f32x4.mul(push, dx));
      vy = f32x4.sub(vy, f32x4.mul(push, dy));
      caught = v128.or(
        caught,
        f32x4.lt(distance, v128.load32_splat(word(at.THREAT_SIZE) + threat)),
      );
    }

    const length = f32x4.sqrt(squares(vx, vy));
    const pace = v128.and(f32x4.gt(length, zero), f32x4.div(splat(at.SPEED), length));
    vx = f32x4.mul(vx, pace);
    vy = f32x4.mul(vy, pace);
    let newX = f32x4.add(x, vx);
    let newY = f32x4.add(y, vy);
    vx = f32x4.add(vx, nudge(newX, splat(at.FAR_X)));
    vy = f32x4.add(vy, nudge(newY, splat(at.FAR_Y)));
    let cells = i32x4.add(
      i32x4.mul(bandsOf(newY, f32x4.splat(f32(word(at.STRIPS) - 1))), i32x4.splat(columns)),
      bandsOf(newX, f32x4.splat(f32(columns - 1))),
    );

    const live = liveLanes(row, end);
    const moved = v128.andnot(live, caught);
    totalVx = f32x4.add(totalVx, v128.and(moved, vx));
    totalVy = f32x4.add(totalVy, v128.and(moved, vy));
    const caughtLanes = i32x4.bitmask(v128.and(live, caught));
    if (caughtLanes != 0) {
      // A teleport makes the order of the threats matter, so the caller takes these from here.
      caughtCount += popcnt(caughtLanes);
      newX = v128.bitselect(x, newX, caught);
      newY = v128.bitselect(y, newY, caught);
      vx = v128.bitselect(flockingVx, vx, caught);
      vy = v128.bitselect(flockingVy, vy, caught);
      cells = v128.bitselect(i32x4.splat(at.CAUGHT), cells, caught);
    }
    storeSome(xs + toDraft + row, newX, end - row);
    storeSome(ys + toDraft + row, newY, end - row);
    storeSome(vxs + toDraft + row, vx, end - row);
    storeSome(vys + toDraft + row, vy, end - row);
    storeSome(word(CELL_OF) + row, cells, end - row);
  }
  memory.copy(current(ID) + toDraft + start, current(ID) + start, end - start);
  report(strip, 0, sumLanes(totalVx));
  report(strip, 1, sumLanes(totalVy));
  report(strip, 2, f32(caughtCount));
}
