/** A program as a procedure that does one chunk of rows, four at a time. */
import { isReducer, type Node } from "../ir/graph.ts";
import { type Guard, nameOfGuard } from "../ir/guards.ts";
import { isPerNeighbour, type Program, varies } from "../ir/program.ts";
import { CONTROL, type Layout } from "../world/layout.ts";
import { type Code, forRange, I32, i32, i32x4, Procedure, select } from "./assembler.ts";
import { v128, when } from "./assembler.ts";
import { Emitter } from "./emitter.ts";
import { searchCode } from "./search.ts";

/** The work for four rows, with each node just before it is needed, in runs under one guard. */
function schedule(emitter: Emitter): { guard: Guard; code: Code[] }[] {
  const { searches, guards, outputs } = emitter.program;
  const searchOf = new Map(searches.flatMap((one) => one.reducers.map((node) => [node, one])));
  const runs: { name: string; guard: Guard; code: Code[] }[] = [];
  const done = new Set<Node>();
  const add = (guard: Guard, code: Code) => {
    const name = nameOfGuard(guard);
    if (runs.at(-1)?.name !== name) runs.push({ name, guard, code: [] });
    runs.at(-1)!.code.push(code);
  };
  const visit = (node: Node) => {
    if (done.has(node) || !varies(node)) return;
    const search = isReducer(node) ? searchOf.get(node)! : undefined;
    const together = search?.reducers ?? [node];
    for (const one of together) done.add(one);
    for (const { args } of together) args.forEach(visit);
    if (search !== undefined) add(search.guard, searchCode(emitter, search));
    else if (!isPerNeighbour(node)) add(guards.get(node)!, emitter.define(node));
  };
  for (const node of outputs.values()) visit(node);
  return runs;
}

export function programCode(layout: Layout, program: Program): Code {
  const emitter = new Emitter(layout, program);
  const { procedure, row, live } = emitter;
  const [first, end] = [procedure.local(I32), procedure.local(I32)];
  const uniforms = program.nodes.filter((node) => !varies(node))
    .map((node) => emitter.define(node));
  const work = schedule(emitter).map(({ guard, code }) =>
    guard.reduce((inner: Code, { mask, holds }) => {
      const set = i32x4.lane(emitter.get(mask), 0);
      return when(holds ? set : i32.eqz(set), inner);
    }, code)
  );
  const stores = [...program.outputs].map(([name, node]) =>
    v128.store(layout.column(program.layer, "draft", name), row.get, emitter.get(node))
  );
  const [chunk, last] = [i32.load(CONTROL.chunk), i32.load(CONTROL.end)];
  return procedure.finish([
    emitter.prologue,
    uniforms,
    first.set(i32.add(i32.load(CONTROL.first), i32.mul(Procedure.chunk, chunk))),
    end.set(i32.add(first.get, chunk)),
    end.set(select(end.get, last, i32.lt(end.get, last))),
    forRange(row, first.get, end.get, 16, [
      live.set(i32x4.lt(i32x4.of(0, 4, 8, 12), i32x4.splat(i32.sub(end.get, row.get)))),
      work,
      stores,
    ]),
  ]);
}
