import { grown } from "../engine/agents.ts";
import type { IdMap } from "../engine/id_map.ts";
import {
  type BitReader,
  type BitWriter,
  DamagedFrame,
  RICE_MAX,
  unzigzag,
  zigzag,
} from "./bits.ts";
import {
  LONG_LIST,
  readChanges,
  readColumn,
  type StridedColumn,
  writeChanges,
  writeColumn,
} from "./columns.ts";

/** In place of a Rice order: every agent is exactly where it was predicted. */
const NO_RESIDUALS = 7;
/** The code of the largest residual, of either sign. */
const MAX_CODE = RICE_MAX - 1;

let scratch = new Int32Array(1024);

/**
 * Moves one coordinate of a record to a new position, and to a new place in the list. Returns the
 * zigzag code of how far that is from its prediction.
 */
function follow(
  records: Int32Array,
  from: number,
  to: number,
  axes: number,
  position: number,
): number {
  const move = (position - records[from]) | 0;
  const residual = (move - records[from + axes]) | 0;
  records[to] = position;
  records[to + axes] = move;
  return zigzag(residual);
}

/**
 * One population of one tile in whole numbers, as encoder and decoder both hold it. A record is
 * the id, the position on each axis, the last move on each axis, then the channels. The position
 * plus the last move predicts the next position, so rounding errors never add up.
 */
export class Track {
  count = 0;
  records: Int32Array = new Int32Array(0);
  /** Numbers in a record. */
  readonly size: number;

  constructor(readonly axes: number, readonly channels: number) {
    this.size = 1 + 2 * axes + channels;
  }

  /** Adds a record for the caller to fill, and returns where it starts. */
  append(): number {
    const at = this.count++ * this.size;
    if (at + this.size > this.records.length) {
      this.records = grown(this.records, 2 * at + 8 * this.size);
    }
    return at;
  }

  /** Writes the track for a reader that holds nothing. */
  writeKey(out: BitWriter): void {
    this.#writeEntrants(out, 0);
  }

  /**
   * Takes on the state of `next`, whose moves are only estimates for agents that are new here, and
   * writes the change.
   */
  writeChange(out: BitWriter, next: Track, rows: IdMap): void {
    const { axes, channels, size, count: held } = this;
    if (held + next.count === 0) return out.number(0);
    const mine = this.records;
    const theirs = next.records;
    const needed = held * (1 + axes + channels) + next.count;
    if (needed > scratch.length) scratch = new Int32Array(2 * needed);
    // The scratch array holds four lists: leavers, residuals, channel changes, and who was matched.
    const list = scratch;
    const changesAt = held * (1 + axes);
    const matchedAt = changesAt + held * channels;
    rows.reset(next.count);
    for (let row = 0; row < next.count; row++) {
      rows.set(theirs[row * size], row);
      list[matchedAt + row] = 0;
    }

    let leavers = 0, kept = 0, residuals = held, changes = changesAt, total = 0, changed = 0;
    for (let slot = 0, from = 0; slot < held; slot++, from += size) {
      const row = rows.get(mine[from]);
      if (row < 0) {
        list[leavers++] = slot;
        continue;
      }
      const at = row * size;
      const to = kept * size;
      // The record is rewritten at once, and written over if the agent turns out to have jumped.
      const x = follow(mine, from + 1, to + 1, axes, theirs[at + 1]);
      const y = follow(mine, from + 2, to + 2, axes, theirs[at + 2]);
      const z = axes > 2 ? follow(mine, from + 3, to + 3, axes, theirs[at + 3]) : 0;
      if (Math.max(x >>> 0, y >>> 0, z >>> 0) > MAX_CODE) {
        list[leavers++] = slot;
        continue;
      }
      kept++;
      total += x + y + z;
      list[residuals++] = x;
      list[residuals++] = y;
      if (axes > 2) list[residuals++] = z;
      list[matchedAt + row] = 1;
      mine[to] = mine[from];
      for (let field = size - channels; field < size; field++) {
        changed |= list[changes++] = zigzag(theirs[at + field] - mine[from + field]);
        mine[to + field] = theirs[at + field];
      }
    }

    if (held > 0) out.number(leavers);
    for (let i = 0; i < leavers; i++) out.number(list[i] - (i === 0 ? 0 : list[i - 1] + 1));
    if (kept > 0) {
      let order = 0;
      while (order < NO_RESIDUALS - 1 && (kept * axes) << (order + 1) < total) order++;
      out.bits(total === 0 ? NO_RESIDUALS : order, 3);
      if (total > 0) out.rice(list, held, residuals, order);
      if (channels > 0) out.bits(+(changed !== 0), 1);
      if (changed !== 0 && kept >= LONG_LIST) {
        for (let n = 0; n < channels; n++) {
          writeChanges(out, { values: list, start: changesAt + n, end: changes, stride: channels });
        }
      } else if (changed !== 0) { for (let i = changesAt; i < changes; i++) out.number(list[i]); }
    }
    this.count = kept;
    // The list of who was matched now becomes that of the rows that enter.
    let entrants = matchedAt;
    for (let row = 0; row < next.count; row++) {
      if (list[matchedAt + row] === 0) list[entrants++] = row;
    }
    if (entrants - matchedAt >= LONG_LIST) {
      // In id order, ids cost about a bit each in this chunk and in later keyframes.
      list.subarray(matchedAt, entrants).sort((a, b) => theirs[a * size] - theirs[b * size]);
    }
    for (let entrant = matchedAt; entrant < entrants; entrant++) {
      const to = this.append();
      for (let i = 0; i < size; i++) this.records[to + i] = theirs[list[entrant] * size + i];
    }
    this.#writeEntrants(out, kept);
  }

  /**
   * Reads what `writeChange` wrote or, into an empty track, what `writeKey` wrote.
   *
   * @param most The most agents that it may then hold.
   */
  read(input: BitReader, most = Infinity): void {
    if (this.count > 0) this.#readLeavers(input);
    if (this.count > 0) this.#readMoves(input);
    const entrants = input.number();
    if (this.count + entrants > most) throw new DamagedFrame("Too many agents.");
    if (entrants === 0) return;
    if (entrants >= LONG_LIST) return this.#readColumns(input, entrants);
    const { axes, size } = this;
    const idBits = input.bits(5) + 1;
    const placeBits = input.bits(5);
    const moveBits = input.bits(5);
    for (let i = 0; i < entrants; i++) {
      const at = this.append();
      const { records } = this;
      records[at] = input.bits(idBits);
      for (let n = 1; n <= axes; n++) records[at + n] = unzigzag(input.bits(placeBits));
      for (let n = 1; n <= axes; n++) records[at + axes + n] = unzigzag(input.bits(moveBits));
      for (let n = 1 + 2 * axes; n < size; n++) records[at + n] = unzigzag(input.number());
    }
  }

  /** One field of the records from `first` on. */
  #column(first: number, field: number): StridedColumn {
    const { records, size, count } = this;
    return { values: records, start: first * size + field, end: count * size, stride: size };
  }

  #readColumns(input: BitReader, entrants: number): void {
    // Ids differ, so each takes a bit at least. A damaged count must not claim all memory.
    if (entrants > input.left) throw new DamagedFrame("The frame ends early.");
    const first = this.count;
    for (let i = 0; i < entrants; i++) this.append();
    for (let n = 0; n < this.size; n++) readColumn(input, this.#column(first, n), +(n === 0));
  }

  #readLeavers(input: BitReader): void {
    const { records, size, count } = this;
    let from = 0;
    let kept = 0;
    for (let leavers = input.number(); leavers >= 0; leavers--) {
      const run = leavers > 0 ? input.number() : count - from;
      if (from + run + Math.min(1, leavers) > count) throw new DamagedFrame("No such agent.");
      if (kept < from) records.copyWithin(kept * size, from * size, (from + run) * size);
      kept += run;
      from += run + 1;
    }
    this.count = kept;
  }

  #readMoves(input: BitReader): void {
    const { records, axes, channels, size } = this;
    const end = this.count * size;
    const order = input.bits(3);
    for (let at = 0; at < end; at += size) {
      for (let axis = 1; axis <= axes; axis++) {
        if (order !== NO_RESIDUALS) records[at + axes + axis] += unzigzag(input.rice(order));
        records[at + axis] += records[at + axes + axis];
      }
    }
    if (channels === 0 || input.bits(1) === 0) return;
    if (this.count >= LONG_LIST) {
      for (let n = size - channels; n < size; n++) readChanges(input, this.#column(0, n));
      return;
    }
    for (let at = 0; at < end; at += size) {
      for (let n = size - channels; n < size; n++) records[at + n] += unzigzag(input.number());
    }
  }

  #writeEntrants(out: BitWriter, first: number): void {
    const { records, axes, size } = this;
    const end = this.count * size;
    out.number(this.count - first);
    if (first === this.count) return;
    if (this.count - first >= LONG_LIST) {
      for (let n = 0; n < size; n++) writeColumn(out, this.#column(first, n), +(n === 0));
      return;
    }
    let ids = 1, places = 0, moves = 0;
    for (let at = first * size; at < end; at += size) {
      ids |= records[at];
      for (let n = 1; n <= axes; n++) {
        places |= zigzag(records[at + n]);
        moves |= zigzag(records[at + axes + n]);
      }
    }
    const idBits = 32 - Math.clz32(ids);
    const placeBits = 32 - Math.clz32(places);
    const moveBits = 32 - Math.clz32(moves);
    out.bits(((idBits - 1) << 10) | (placeBits << 5) | moveBits, 15);
    for (let at = first * size; at < end; at += size) {
      out.bits(records[at], idBits);
      for (let n = 1; n <= axes; n++) out.bits(zigzag(records[at + n]), placeBits);
      for (let n = 1; n <= axes; n++) out.bits(zigzag(records[at + axes + n]), moveBits);
      for (let n = 1 + 2 * axes; n < size; n++) out.number(zigzag(records[at + n]));
    }
  }
}
