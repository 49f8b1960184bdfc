import { carry, chunkStart } from "../../../engine/kernel/cells.as.ts";
import {
  cosines,
  keysOf,
  normalLengths,
  sines,
  uniforms,
} from "../../../engine/kernel/draws.as.ts";
import {
  current,
  draft,
  plus,
  real,
  splat,
  squares,
  word,
} from "../../../engine/kernel/lanes.as.ts";
import { EXTENT, ID, PUSH, VX, VY, VZ, X, Y, Z } from "../../../engine/kernel/layout.ts";
import { foundSquare, neighbours, scratchOf } from "../../../engine/kernel/nearest.as.ts";
import * as rule from "../constants.ts";
import * as at from "./layout.ts";

/** Steers and moves one chunk of birds into the draft. */
export function advanceChunk(chunk: i32): void {
  const start = chunkStart(chunk), end = chunkStart(chunk + 1);
  for (let row = start; row < end; row += 4) heed(scratchOf(chunk), row);
  for (let row = start; row < end; row += 16) fly(row);
  carry(ID, start, end);
  carry(at.GROUP, start, end);
  carry(at.BUSY, start, end);
}

/** One row of three arrays, in the first three lanes. */
function triple(xs: i32, ys: i32, zs: i32, row: i32): v128 {
  return v128.load32_lane(zs + row, v128.load32_lane(ys + row, v128.load32_zero(xs + row), 1), 2);
}

/**
 * What one bird takes from the others, with x, y and z in three lanes. It leaves the force in the
 * draft's velocity, and the new alarm in the draft.
 */
function heed(scratch: i32, row: i32): void {
  const xs = current(X), ys = current(Y), zs = current(Z);
  const vxs = current(VX), vys = current(VY), vzs = current(VZ);
  const groups = current(at.GROUP), alarms = current(at.ALARM);
  const found = neighbours(scratch, row, max(word(at.NEAR), word(at.FAR)));
  const near = min(found, word(at.NEAR) << 2), far = min(found, word(at.FAR) << 2);
  const own = triple(xs, ys, zs, row);
  const group = load<f32>(groups + row);
  const crowding = real(at.SEPARATION_RADIUS) * real(at.SEPARATION_RADIUS);
  const zero = f32x4.splat(0);

  let velocities = zero, weights = zero, apart = zero, together = zero, loudest = zero;
  for (let entry = 0; entry < near; entry += 4) {
    const other = load<i32>(scratch + entry);
    const kin = f32x4.eq(v128.load32_splat(groups + other), f32x4.splat(group));
    const weight = f32x4.add(f32x4.splat(1), v128.and(kin, f32x4.splat(1)));
    velocities = plus(velocities, weight, triple(vxs, vys, vzs, other));
    weights = f32x4.add(weights, weight);
    loudest = f32x4.pmax(loudest, v128.load32_splat(alarms + other));
    const square = f32x4.splat(foundSquare(scratch, entry));
    const away = f32x4.div(
      f32x4.sub(own, triple(xs, ys, zs, other)),
      f32x4.pmax(square, f32x4.splat(f32(rule.CONTACT * rule.CONTACT))),
    );
    apart = f32x4.add(apart, v128.and(f32x4.lt(square, f32x4.splat(crowding)), away));
  }
  for (let entry = 0; entry < far; entry += 4) {
    together = f32x4.add(together, f32x4.sub(triple(xs, ys, zs, load<i32>(scratch + entry)), own));
  }

  const centroids = word(at.CENTROIDS);
  let force = f32x4.mul(splat(at.FLOCK_PULL), f32x4.sub(v128.load(centroids), own));
  const home = v128.load(centroids + 12 * (i32(group) + 1));
  force = plus(force, splat(at.GROUP_PULL), f32x4.sub(home, own));
  if (found > 0) {
    const mismatch = f32x4.sub(f32x4.div(velocities, weights), triple(vxs, vys, vzs, row));
    force = plus(force, splat(at.ALIGNMENT), mismatch);
    force = plus(force, f32x4.splat(real(at.COHESION) / f32(far >> 2)), together);
    force = plus(force, splat(at.SEPARATION), apart);
  }
  v128.store32_lane(draft(VX) + row, force, 0);
  v128.store32_lane(draft(VY) + row, force, 1);
  v128.store32_lane(draft(VZ) + row, force, 2);

  const heard = f32(rule.ALARM_PASSED) * f32x4.extract_lane(loudest, 0);
  const kept = f32(rule.ALARM_KEPT) * load<f32>(alarms + row);
  const alarm = heard > f32(rule.ALARMED) && heard > kept ? heard : kept;
  store<f32>(draft(at.ALARM) + row, alarm < f32(rule.FAINTEST) ? 0 : alarm);
}

/** A velocity on one axis, plus the force from `heed` and the push of any threat or obstacle. */
function steered(velocity: v128, field: i32, axis: i32, row: i32): v128 {
  const force = f32x4.add(v128.load(draft(field) + row), v128.load(word(PUSH + axis) + row));
  return f32x4.add(velocity, force);
}

/** The rules that need no neighbours, and the move, for four birds. */
function fly(row: i32): void {
  const zero = f32x4.splat(0), half = f32x4.splat(0.5), tiny = f32x4.splat(1e-9);
  const x = v128.load(current(X) + row), vx = v128.load(current(VX) + row);
  const y = v128.load(current(Y) + row), vy = v128.load(current(VY) + row);
  const z = v128.load(current(Z) + row), vz = v128.load(current(VZ) + row);

  const inX = f32x4.sub(f32x4.mul(half, splat(EXTENT)), x);
  const inY = f32x4.sub(f32x4.mul(half, splat(EXTENT + 1)), y);
  const out = f32x4.pmax(splat(at.ROOST_RADIUS), f32x4.sqrt(squares(inX, inY)));
  const beyond = f32x4.div(f32x4.sub(out, splat(at.ROOST_RADIUS)), out);
  const roost = f32x4.mul(f32x4.splat(f32(rule.ROOST_PULL)), beyond);
  const band = f32x4.pmin(
    f32x4.splat(f32(rule.HIGHEST)),
    f32x4.pmax(f32x4.splat(f32(rule.LOWEST)), z),
  );
  let wishX = plus(steered(vx, VX, 0, row), roost, inX);
  let wishY = plus(steered(vy, VY, 1, row), roost, inY);
  let wishZ = plus(steered(vz, VZ, 2, row), f32x4.splat(f32(rule.HEIGHT_PULL)), f32x4.sub(band, z));
  wishZ = f32x4.sub(wishZ, f32x4.mul(splat(at.VERTICAL_DAMPING), vz));

  const keys = keysOf(v128.load(current(ID) + row));
  const panic = f32x4.mul(f32x4.splat(f32(rule.PANIC)), v128.load(draft(at.ALARM) + row));
  const swerve = f32x4.sqrt(squares(splat(at.NOISE), panic));
  const level = f32x4.mul(swerve, normalLengths(keys, 0));
  const angle = uniforms(keys, 1);
  wishX = plus(wishX, level, cosines(angle));
  wishY = plus(wishY, level, sines(angle));
  wishZ = plus(wishZ, f32x4.mul(swerve, normalLengths(keys, 2)), sines(uniforms(keys, 3)));

  const aimless = f32x4.lt(plus(squares(wishX, wishY), wishZ, wishZ), f32x4.mul(tiny, tiny));
  wishX = v128.bitselect(vx, wishX, aimless);
  wishY = v128.bitselect(vy, wishY, aimless);
  wishZ = v128.bitselect(vz, wishZ, aimless);
  const length = f32x4.sqrt(plus(squares(wishX, wishY), wishZ, wishZ));
  const haste = plus(
    f32x4.splat(1),
    f32x4.splat(f32(rule.HASTE)),
    v128.load(current(at.BUSY) + row),
  );
  const speed = f32x4.mul(splat(at.SPEED), haste);
  const pace = v128.bitselect(zero, f32x4.div(speed, length), f32x4.lt(length, tiny));
  move(X, VX, row, x, f32x4.mul(pace, wishX));
  move(Y, VY, row, y, f32x4.mul(pace, wishY));
  move(Z, VZ, row, z, f32x4.mul(pace, wishZ));
}

function move(positions: i32, velocities: i32, row: i32, position: v128, velocity: v128): void {
  v128.store(draft(positions) + row, f32x4.add(position, velocity));
  v128.store(draft(velocities) + row, velocity);
}
