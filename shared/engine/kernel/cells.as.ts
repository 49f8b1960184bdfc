/**
 * A grid that repeats along each axis. In a periodic box it repeats with the box. In a bounded one
 * it may repeat sooner, so that a tight flock in a wide sky gets small cells and few of them: agents
 * that share a cell from afar fail the distance test like any other.
 */
import { current, draft, plus, real, splat, word } from "./lanes.as.ts";
import * as at from "./layout.ts";

/** The byte offset of a chunk's first row. */
export function chunkStart(chunk: i32): i32 {
  return min(word(at.COUNT), chunk * word(at.CHUNK_ROWS)) << 2;
}

/** Copies one field of some rows into the draft as it is. */
export function carry(field: i32, start: i32, end: i32): void {
  memory.copy(draft(field) + start, current(field) + start, end - start);
}

/** The byte offset of the first agent in a cell. */
export function cellStart(cell: i32): i32 {
  return load<i32>(word(at.STARTS) + (cell << 2)) << 2;
}

/** A cell's number along an axis, counted on without repeating. */
export function bandOf(position: f32, axis: i32): i32 {
  return i32(max<f32>(-1e9, min<f32>(1e9, floor<f32>(position * real(at.SCALE + axis)))));
}

/** Brings a number from `bandOf` into the grid. */
export function repeated(band: i32, cells: i32): i32 {
  if (u32(band) < u32(cells)) return band;
  const rest = band % cells;
  return rest < 0 ? rest + cells : rest;
}

/** Wraps or mirrors four positions on one axis, and returns their cells along it, as floats. */
function confine(positions: i32, velocities: i32, axis: i32): v128 {
  const zero = f32x4.splat(0);
  const extent = splat(at.EXTENT + axis);
  let place = v128.load(positions);
  if (word(at.PERIODIC) != 0) {
    place = f32x4.sub(place, f32x4.mul(extent, f32x4.floor(f32x4.div(place, extent))));
    place = v128.and(place, v128.and(f32x4.gt(place, zero), f32x4.lt(place, extent)));
  } else {
    const wall = f32x4.pmin(extent, f32x4.pmax(zero, place));
    const flip = v128.and(f32x4.ne(wall, place), i32x4.splat(1 << 31));
    v128.store(velocities, v128.xor(v128.load(velocities), flip));
    place = f32x4.pmin(extent, f32x4.pmax(zero, f32x4.sub(f32x4.add(wall, wall), place)));
  }
  v128.store(positions, place);
  const band = f32x4.floor(f32x4.mul(place, splat(at.SCALE + axis)));
  const cells = f32x4.convert_i32x4_s(splat(at.CELLS + axis));
  return f32x4.sub(band, f32x4.mul(cells, f32x4.floor(f32x4.div(band, cells))));
}

/** Applies the boundary to one chunk of the draft, and notes the cell of each row. */
export function fileChunk(chunk: i32): void {
  const columns = f32x4.convert_i32x4_s(splat(at.CELLS));
  const strips = f32x4.convert_i32x4_s(splat(at.CELLS + 1));
  for (let row = chunkStart(chunk), end = chunkStart(chunk + 1); row < end; row += 16) {
    let line = confine(draft(at.Y) + row, draft(at.VY) + row, 1);
    if (real(at.EXTENT + 2) > 0) {
      line = plus(line, strips, confine(draft(at.Z) + row, draft(at.VZ) + row, 2));
    }
    const cells = plus(confine(draft(at.X) + row, draft(at.VX) + row, 0), columns, line);
    v128.store(word(at.CELL_OF) + row, i32x4.trunc_sat_f32x4_s(cells));
  }
}
