import { word } from "./lanes.as.ts";
import { BOUNDS, CELL_OF, COUNT, CURRENT, DRAFT, FIELDS, ORDER, STARTS, STRIDE } from "./layout.ts";

/**
 * One part of a stable counting sort from the draft into the current arrays. Each part looks over
 * every row, four at a time, for those in its own cells. So parts write to nothing in common, and
 * the result is the same however the cells are shared out.
 */
export function sortPart(part: i32): void {
  const low = word(BOUNDS + part);
  const span: u32 = word(BOUNDS + part + 1) - low;
  const cellOf = word(CELL_OF);
  const bytes = word(COUNT) << 2;
  const order = word(ORDER);
  // A cell's slot holds its count, then its first row, and in the end the first row of the next.
  const slots = word(STARTS) + ((low + 1) << 2);
  const lows = i32x4.splat(low);
  const spans = i32x4.splat(span);
  memory.fill(slots, 0, span << 2);

  let earlier = i32x4.splat(0);
  for (let at = 0; at < bytes; at += 16) {
    const cells = i32x4.sub(v128.load(cellOf + at), lows);
    earlier = i32x4.add(earlier, i32x4.shr_u(cells, 31));
    const mine = i32x4.bitmask(i32x4.lt_u(cells, spans));
    if (mine == 15) {
      bump(slots, i32x4.extract_lane(cells, 0));
      bump(slots, i32x4.extract_lane(cells, 1));
      bump(slots, i32x4.extract_lane(cells, 2));
      bump(slots, i32x4.extract_lane(cells, 3));
    } else {
      for (let lanes = mine; lanes != 0; lanes &= lanes - 1) {
        bump(slots, load<i32>(cellOf + at + (ctz(lanes) << 2)) - low);
      }
    }
  }

  const first = i32x4.extract_lane(earlier, 0) + i32x4.extract_lane(earlier, 1) +
    i32x4.extract_lane(earlier, 2) + i32x4.extract_lane(earlier, 3);
  let last = first;
  for (let slot = slots, end = slots + (i32(span) << 2); slot < end; slot += 4) {
    const count = load<i32>(slot);
    store<i32>(slot, last);
    last += count;
  }

  for (let at = 0; at < bytes; at += 16) {
    const cells = i32x4.sub(v128.load(cellOf + at), lows);
    const mine = i32x4.bitmask(i32x4.lt_u(cells, spans));
    if (mine == 15) {
      store<i32>(order + (bump(slots, i32x4.extract_lane(cells, 0)) << 2), at);
      store<i32>(order + (bump(slots, i32x4.extract_lane(cells, 1)) << 2), at + 4);
      store<i32>(order + (bump(slots, i32x4.extract_lane(cells, 2)) << 2), at + 8);
      store<i32>(order + (bump(slots, i32x4.extract_lane(cells, 3)) << 2), at + 12);
    } else {
      for (let lanes = mine; lanes != 0; lanes &= lanes - 1) {
        const from = at + (ctz(lanes) << 2);
        store<i32>(order + (bump(slots, load<i32>(cellOf + from) - low) << 2), from);
      }
    }
  }

  for (let field = 0; field < word(FIELDS); field++) {
    const offset = field * word(STRIDE);
    gather(word(CURRENT) + offset, word(DRAFT) + offset, order, first << 2, last << 2);
  }
}

/** Adds one to a slot, and returns what it held. */
function bump(slots: i32, cell: i32): i32 {
  const slot = slots + (cell << 2);
  const before = load<i32>(slot);
  store<i32>(slot, before + 1);
  return before;
}

function gather(to: i32, from: i32, order: i32, start: i32, end: i32): void {
  for (let at = start; at < end; at += 4) {
    store<i32>(to + at, load<i32>(from + load<i32>(order + at)));
  }
}
