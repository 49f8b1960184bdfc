import type { LayerName } from "../../../engine/model.ts";
import { SCRATCH } from "../ir/program.ts";
import { CONTROL, type Layout } from "../world/layout.ts";
import { type Code, fill, forRange, I32, i32, int, Procedure, when } from "./assembler.ts";

/**
 * One part of a stable counting sort, from the draft into the current columns. Each part looks over
 * every row for those in its own cells. So parts write to nothing in common, and the result is the
 * same however the cells are shared out. A row whose cell is past the last is dropped.
 */
export function sortCode(layout: Layout, layer: LayerName, columns: readonly string[]): Code {
  const procedure = new Procedure();
  const [low, span, end, row, slot, next, held] = Array.from(
    { length: 7 },
    () => procedure.local(I32),
  );
  const bound = (step: number) =>
    i32.shl(i32.load(CONTROL.bounds + 4 * step, i32.shl(Procedure.chunk, int(2))), int(2));
  // A cell's slot holds its size, then its start, and in the end the start of the next.
  const slots = layout.starts(layer) + 4;
  const cell = i32.shl(i32.load(layout.column(layer, "draft", SCRATCH.cell), row.get), int(2));
  const forOwnRows = (body: Code, otherwise?: Code) =>
    forRange(row, int(0), end.get, 4, [
      slot.set(cell),
      when(i32.ltUnsigned(i32.sub(slot.get, low.get), span.get), [
        held.set(i32.load(slots, slot.get)),
        i32.store(slots, slot.get, i32.add(held.get, int(4))),
        body,
      ], otherwise),
    ]);
  const copy = (name: string) => {
    const value = i32.load(layout.column(layer, "draft", name), row.get);
    return i32.store(layout.column(layer, "current", name), held.get, value);
  };
  return procedure.finish([
    low.set(bound(0)),
    span.set(i32.sub(bound(1), low.get)),
    end.set(i32.load(CONTROL.end)),
    fill(i32.add(int(slots), low.get), int(0), span.get),
    forOwnRows([], next.set(i32.add(next.get, i32.shl(i32.lt(slot.get, low.get), int(2))))),
    forRange(slot, low.get, i32.add(low.get, span.get), 4, [
      held.set(i32.load(slots, slot.get)),
      i32.store(slots, slot.get, next.get),
      next.set(i32.add(next.get, held.get)),
    ]),
    forOwnRows(columns.map(copy)),
  ]);
}
