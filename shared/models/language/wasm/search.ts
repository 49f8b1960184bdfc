/** The code of one search: which lanes scan together, and what each reducer keeps. */
import { isConstant, type Node, reductionOf } from "../ir/graph.ts";
import { INPUT, type Search } from "../ir/program.ts";
import { GRID, SCRATCH_BYTES } from "../world/layout.ts";
import { type Code, doWhile, f32x4, forRange, I32, i32, i32x4, int } from "./assembler.ts";
import { type Local, Procedure, V128, v128, when } from "./assembler.ts";
import type { Emitter } from "./emitter.ts";
import { byFrequency } from "./frequency.ts";
import { toInt } from "./lanes.ts";
import { type Party, scan, type Visit } from "./scan.ts";

/** Lanes scan together while they are within so many reaches of each other, along x and across. */
const TOGETHER = [4, 1, 1];
/** In a chunk's scratch, the origins come first, and then the sorted list of a `kth`. */
const LIST = 48;

interface Accumulator {
  readonly before: Code;
  readonly take: Code;
  readonly after?: Code;
}

function accumulatorOf(emitter: Emitter, reducer: Node): Accumulator {
  const { value: valueNode, mask: maskNode } = reductionOf(reducer);
  const [value, mask] = [emitter.get(valueNode), emitter.get(maskNode)];
  const result = emitter.localOf(reducer);
  const [zero, infinity] = [emitter.real(0), emitter.real(Infinity)];
  if (reducer.op === "least") {
    const take = result.set(f32x4.min(result.get, v128.blend(value, infinity, mask)));
    return { before: result.set(infinity), take };
  }
  if (reducer.op === "pick") {
    const least = emitter.procedure.local(V128);
    const row = i32x4.splat(i32.shr(emitter.other.get, int(2)));
    return {
      before: [least.set(infinity), result.set(emitter.whole(-1))],
      take: emitter.with(v128.and(mask, f32x4.lt(value, least.get)), (better) => [
        least.set(v128.blend(value, least.get, better)),
        result.set(v128.blend(row, result.get, better)),
      ]),
    };
  }
  const before = result.set(zero);
  if (!isConstant(valueNode, 1)) {
    return { before, take: result.set(f32x4.add(result.get, v128.and(mask, value))) };
  }
  // A mask that is set is the integer -1.
  const take = result.set(i32x4.sub(result.get, mask));
  return { before, take, after: result.set(f32x4.fromInt(result.get)) };
}

/**
 * Takes the live lanes in parties until none is left. Four agents that follow each other in the
 * sorted rows are nearly always one party, and otherwise lie on two lines of cells.
 *
 * @param visit Scans for a party, and gives the lanes that are done.
 */
function inParties(
  emitter: Emitter,
  { layer, origin }: Search,
  scratch: Code,
  radius: Code,
  visit: (party: Party) => Code,
): Code {
  const { procedure, layout } = emitter;
  const grid = layout.grid(layer);
  const [left, lanes, reach, room] = [0, 1, 2, 3].map(() => procedure.local(V128));
  const [leader, points] = [procedure.local(I32), origin.map(() => procedure.local(V128))];
  const own = origin.map((part) => emitter.get(part));
  const party = { lanes: lanes.get, points: points.map(({ get }) => get), reach: reach.get };
  const gather = (point: Local, axis: number) => {
    const apart = f32x4.abs(f32x4.sub(own[axis], point.get));
    const most = TOGETHER[axis] === 1
      ? room.get
      : f32x4.mul(room.get, emitter.real(TOGETHER[axis]));
    return [
      point.set(v128.loadSplat(16 * axis, leader.get)),
      lanes.set(v128.andNot(lanes.get, f32x4.lt(most, apart))),
    ];
  };
  return when(i32.load(layout.slot(INPUT.count(layer))), [
    own.map((part, axis) => v128.store(16 * axis, scratch, part)),
    left.set(emitter.live.get),
    doWhile([
      leader.set(i32.add(scratch, i32.shl(i32.ctz(i32x4.bitmask(left.get)), int(2)))),
      reach.set(f32x4.add(radius, v128.loadSplat(grid + GRID.slack))),
      room.set(f32x4.max(v128.loadSplat(grid + GRID.side), reach.get)),
      lanes.set(left.get),
      points.map(gather),
      points.map((point, axis) => point.set(v128.blend(own[axis], point.get, lanes.get))),
      reach.set(v128.and(reach.get, lanes.get)),
      left.set(v128.andNot(left.get, visit(party))),
    ], v128.anyTrue(left.get)),
  ]);
}

/** Looks within a guess, and twice as far again for the lanes that have not found k there. */
function kthNearest(emitter: Emitter, search: Search, scratch: Code): Code {
  const { procedure, layout } = emitter;
  const [reducer] = search.reducers;
  const reduction = reductionOf(reducer);
  const [mask, value, radius, k] = [reduction.mask, reduction.value, reduction.radius, reduction.k]
    .map((node) => emitter.get(node));
  const [result, infinity] = [emitter.localOf(reducer), emitter.real(Infinity)];
  const [guess, last, moving, kept, done] = [0, 1, 2, 3, 4].map(() => procedure.local(V128));
  const [at, end] = [procedure.local(I32), procedure.local(I32)];
  const forList = (body: Code) => forRange(at, scratch, end.get, 16, body);
  const insert = [
    moving.set(v128.blend(value, infinity, mask)),
    when(v128.anyTrue(f32x4.lt(moving.get, last.get)), [
      forList([
        kept.set(v128.load(LIST, at.get)),
        last.set(f32x4.min(kept.get, moving.get)),
        v128.store(LIST, at.get, last.get),
        moving.set(f32x4.max(kept.get, moving.get)),
      ]),
    ]),
  ];
  const certain = f32x4.lt(last.get, f32x4.mul(guess.get, guess.get));
  return [
    result.set(infinity),
    guess.set(v128.loadSplat(layout.grid(search.layer) + GRID.side)),
    end.set(i32.add(scratch, i32.shl(i32x4.lane(toInt(emitter, k), 0), int(4)))),
    inParties(emitter, search, scratch, f32x4.min(guess.get, radius), (party) => [
      forList(v128.store(LIST, at.get, infinity)),
      last.set(infinity),
      scan(emitter, search, party, (define) => [define(search.body), insert]),
      done.set(v128.and(party.lanes, v128.or(certain, v128.not(f32x4.lt(guess.get, radius))))),
      result.set(v128.blend(last.get, result.get, done.get)),
      guess.set(f32x4.add(guess.get, v128.and(guess.get, party.lanes))),
      done.get,
    ]),
  ];
}

export function searchCode(emitter: Emitter, search: Search): Code {
  const scratch = i32.add(
    int(emitter.layout.scratch),
    i32.mul(Procedure.chunk, int(SCRATCH_BYTES)),
  );
  if (search.reducers[0].op === "kth") return kthNearest(emitter, search, scratch);
  const accumulators = search.reducers.map((reducer) => accumulatorOf(emitter, reducer));
  const radii = [...new Set(search.reducers.map((reducer) => reductionOf(reducer).radius))];
  const radius = radii.map((node) => emitter.get(node)).reduce((a, b) => f32x4.max(a, b));
  const takes = (reducers: readonly Node[]) =>
    reducers.map((reducer) => accumulators[search.reducers.indexOf(reducer)].take);
  const { often, seldom } = byFrequency(search, emitter.layout.rules.usualRadius);
  const visit: Visit = (define) => [
    define(often.body),
    takes(often.reducers),
    seldom === undefined ? [] : when(
      v128.anyTrue(seldom.masks.map((mask) => emitter.get(mask)).reduce((a, b) => v128.or(a, b))),
      [define(seldom.body), takes(seldom.reducers)],
    ),
  ];
  return [
    accumulators.map(({ before }) => before),
    inParties(
      emitter,
      search,
      scratch,
      radius,
      (party) => [scan(emitter, search, party, visit), party.lanes],
    ),
    accumulators.map(({ after = [] }) => after),
  ];
}
