/**
 * The loops over the candidates of up to four agents that are near each other. Each candidate is
 * loaded once and tested against all four lanes. They come in the order of their rows, so each lane
 * adds up what the interpreter does, in the same order, whichever agents share its vector.
 */
import { type Node, OTHER } from "../ir/graph.ts";
import { POSITION, type Search } from "../ir/program.ts";
import { GRID } from "../world/layout.ts";
import { type Code, doWhile, f32x4, forRange, I32, i32, i32x4, int } from "./assembler.ts";
import { type Local, V128, v128, when } from "./assembler.ts";
import type { Emitter } from "./emitter.ts";
import { LANES, toInt } from "./lanes.ts";

/** One axis of the window of cells that is scanned. */
interface Axis {
  readonly first: Local;
  readonly last: Local;
  readonly cells: Code;
  /** The origin's image for the cell in hand. It is not a number in the lanes that are left out. */
  readonly from: Local;
}

/** The least of all lanes of each of four vectors, as one vector. */
function leastOfEach(emitter: Emitter, vectors: readonly Local[]): Code {
  const [a, b, c, d] = vectors.map(({ get }) => get);
  const [ab, cd] = [0, 1].map(() => emitter.procedure.local(V128));
  const pairs = (p: Code, q: Code) =>
    f32x4.min(v128.shuffle(p, q, 0, 4, 1, 5), v128.shuffle(p, q, 2, 6, 3, 7));
  return [
    ab.set(pairs(a, b)),
    cd.set(pairs(c, d)),
    f32x4.min(v128.shuffle(ab.get, cd.get, 0, 1, 4, 5), v128.shuffle(ab.get, cd.get, 2, 3, 6, 7)),
  ];
}

/** Finds the first and last cell along each axis that any of the points reaches. */
function findWindow(
  emitter: Emitter,
  grid: number,
  axes: Axis[],
  points: Code[],
  reach: Code,
): Code {
  const local = () => emitter.procedure.local(V128);
  const [lows, highs] = [axes.map(local), axes.map(local)];
  const pairs = axes.length === 2 ? [[0, 1]] : [[0, 1], [2, 2]];
  return [
    points.map((point, axis) => [
      lows[axis].set(f32x4.sub(point, reach)),
      highs[axis].set(f32x4.neg(f32x4.add(point, reach))),
    ]),
    pairs.map(([p, q], pair) => {
      const [scale, lowest, highest] = [GRID.scale, GRID.lowest, GRID.highest]
        .map((field) => v128.load(grid + field + 16 * pair));
      const bounds = leastOfEach(emitter, [lows[p], lows[q], highs[p], highs[q]]);
      const bands = f32x4.min(highest, f32x4.max(lowest, f32x4.floor(f32x4.mul(bounds, scale))));
      const ends = [axes[p].first, axes[q].first, axes[p].last, axes[q].last];
      return emitter.with(
        toInt(emitter, bands),
        (bands) => ends.map((end, lane) => end.set(i32x4.lane(bands, lane))),
      );
    }),
  ];
}

/**
 * Runs `body` for each run of cells along an axis, as from its first to its last, in rising order.
 * A window that passes the end of a world that wraps has two runs, each with its own image.
 */
function forRuns(
  emitter: Emitter,
  { first, last, cells, from }: Axis,
  [origin, period]: readonly Code[],
  body: (first: Code, last: Code) => Code,
): [setUp: Code, loop: Code] {
  if (period === undefined) return [from.set(origin), body(first.get, last.get)];
  const { procedure } = emitter;
  const [low, high] = [0, 1].map(() => procedure.local(V128));
  const [start, stop, more] = [0, 1, 2].map(() => procedure.local(I32));
  const passes = i32.le(cells, last.get);
  const setUp = when(i32.lt(first.get, int(0)), [
    first.set(i32.add(first.get, cells)),
    last.set(i32.add(last.get, cells)),
    low.set(origin),
    high.set(f32x4.add(origin, period)),
  ], [low.set(f32x4.sub(origin, period)), high.set(origin)]);
  const loop = [
    more.set(i32.add(passes, int(1))),
    when(
      passes,
      [start.set(int(0)), stop.set(i32.sub(last.get, cells)), from.set(low.get)],
      [start.set(first.get), stop.set(last.get), from.set(high.get)],
    ),
    doWhile([
      body(start.get, stop.get),
      [start.set(first.get), stop.set(i32.sub(cells, int(1))), from.set(high.get)],
      more.set(i32.sub(more.get, int(1))),
    ], more.get),
  ];
  return [setUp, loop];
}

/** Some of a search's body for the candidate in hand, with each offset taken from `from`. */
function weigh(
  emitter: Emitter,
  search: Search,
  nodes: readonly Node[],
  from: readonly Code[],
  wide: boolean,
): Code {
  return nodes.map((node) => {
    const [to, start, ...lap] = node.args;
    const isOffset = (node.op === "offset" || node.op === "image") && to.op === "field" &&
      to.scope === OTHER;
    const axis = isOffset ? (POSITION as readonly string[]).indexOf(to.name) : -1;
    if (axis < 0 || start !== search.origin[axis]) return emitter.define(node);
    const operands = [emitter.get(to), from[axis]];
    return emitter.localOf(node).set(
      wide
        ? LANES.image(emitter, ...operands, ...lap.map((arg) => emitter.get(arg)))
        : f32x4.sub(...operands),
    );
  });
}

/** The lanes that a scan is for. */
export interface Party {
  readonly lanes: Code;
  /** Their origins, with that of one of them in each other lane. */
  readonly points: Code[];
  /** How far each looks, rounding included, and 0 in the other lanes. */
  readonly reach: Code;
}

/** What is done with a candidate, given a way to work out nodes of the search's body for it. */
export type Visit = (define: (nodes: readonly Node[]) => Code) => Code;

/** Visits each candidate. No mask holds outside the party. */
export function scan(emitter: Emitter, search: Search, party: Party, visit: Visit): Code {
  const { procedure, layout, other } = emitter;
  const grid = layout.grid(search.layer);
  const whole = () => procedure.local(I32);
  const axes: Axis[] = search.origin.map((_, axis) => ({
    first: whole(),
    last: whole(),
    cells: i32.load(grid + GRID.cells + 4 * axis),
    from: procedure.local(V128),
  }));
  const origins = search.origin.map(() => procedure.local(V128));
  const wide = whole();
  const starts = layout.starts(search.layer);
  const images = axes.map(({ from }) => from.get);
  const direct = origins.map(({ get }) => get);
  const stop = whole();
  const rows = (wide: boolean, first: Code) =>
    forRange(
      other,
      first,
      stop.get,
      4,
      visit((nodes) => weigh(emitter, search, nodes, wide ? direct : images, wide)),
    );
  const setUps: Code[] = [];

  /** @param outer The number of the line of cells, as far as the outer axes give it. */
  const along = (axis: number, outer?: Code): Code => {
    const { cells } = axes[axis];
    const base = whole();
    const period = layout.wraps ? [v128.loadSplat(grid + GRID.period + 4 * axis)] : [];
    const [setUp, loop] = forRuns(
      emitter,
      axes[axis],
      [origins[axis].get, ...period],
      (first, last) => {
        const [low, high] = [first, last].map((band) => i32.add(base.get, band));
        if (axis > 0) {
          const [band, end] = [whole(), whole()];
          return [
            end.set(i32.add(high, int(1))),
            forRange(band, low, end.get, 1, along(axis - 1, band.get)),
          ];
        }
        const start = i32.load(starts, i32.shl(low, int(2)));
        return [
          stop.set(i32.load(starts + 4, i32.shl(high, int(2)))),
          layout.wraps ? when(wide.get, rows(true, start), rows(false, start)) : rows(false, start),
        ];
      },
    );
    setUps.push(setUp);
    return [base.set(outer === undefined ? int(0) : i32.mul(outer, cells)), loop];
  };

  const loops = along(axes.length - 1);
  // A window as wide as the world holds agents that are nearest by different images.
  const widen = ({ first, last, cells }: Axis) =>
    when(i32.le(i32.sub(cells, int(1)), i32.sub(last.get, first.get)), [
      [first.set(int(0)), last.set(i32.sub(cells, int(1))), wide.set(int(1))],
    ]);
  return [
    findWindow(emitter, grid, axes, party.points, party.reach),
    origins.map((local, axis) =>
      local.set(v128.or(emitter.get(search.origin[axis]), v128.not(party.lanes)))
    ),
    layout.wraps ? [wide.set(int(0)), axes.map(widen)] : [],
    setUps,
    loops,
  ];
}
