/** Brings the agents of a world over into one that runs an edit of its file. */
import type { Space } from "../../../engine/model.ts";
import { KIND } from "../check/agents.ts";
import { LIVING, type LivingLayer, POSITION } from "../ir/program.ts";
import { kindAt, type Life } from "./life.ts";
import type { Layer, Machine } from "./machine.ts";
import type { Plan } from "./plan.ts";

export interface World {
  readonly machine: Machine;
  readonly life: Life;
  readonly plan: Plan;
}

function extentOf({ width, height, depth }: Space): number[] {
  return [width, height, depth];
}

/** Copies what both layers have, with positions at the same share of the way across. */
function copyRows(before: World, after: World, name: Layer["name"], rows: readonly number[]): void {
  const [from, to] = [before, after].map(({ machine }) => machine.layers[name]);
  const [old, now] = [before, after].map(({ plan }) => extentOf(plan.space()));
  for (const column of to.columns) {
    if (column === KIND || !from.columns.includes(column)) continue;
    const axis = (POSITION as readonly string[]).indexOf(column);
    const factor = axis < 0 ? 1 : now[axis] / old[axis];
    const source = from.current(column);
    to.draft(column).set(rows.map((row) => source[row] * factor));
  }
  to.file();
}

/** For each kind that was, the kind of the same name, or else a new one in its place, or -1. */
function matchKinds(before: World, after: World, layer: LivingLayer): number[] {
  const [old, now] = [before, after].map(({ plan }) => plan.rules.definition.kinds[layer]);
  const named = (kinds: typeof old, name?: string) => kinds.findIndex((kind) => kind.name === name);
  return old.map(({ name }, index) => {
    if (named(now, name) >= 0) return named(now, name);
    return index < now.length && named(old, now[index].name) < 0 ? index : -1;
  });
}

/** A kind gains or loses as many as its count has. The youngest leave, but no placed predator. */
function carryLiving(before: World, after: World, name: LivingLayer): void {
  const [from, to] = [before, after].map(({ machine }) => machine.layers[name]);
  const { plan, life, machine } = after;
  const match = matchKinds(before, after, name);
  from.open();
  const { id, count } = from.table;
  const placed = (row: number) => name === "predators" && from.current("own")[row] === 0;
  const kindOf = (row: number) => match[kindAt(from, row)];
  const wanted = [...plan.counts[name]];
  match.forEach((kind, was) => kind >= 0 && (wanted[kind] -= before.plan.counts[name][was]));
  const byAge = Array.from({ length: count }, (_, row) => row).sort((a, b) => id[a] - id[b]);
  for (const row of byAge) if (!placed(row) && kindOf(row) >= 0) wanted[kindOf(row)]++;
  const room = wanted.map((count, kind) =>
    plan.isSteady(name, kind)
      ? plan.counts[name][kind]
      : Math.max(0, Math.min(count, plan.most[name][kind]))
  );
  const kept = byAge.filter((row) => placed(row) || (kindOf(row) >= 0 && room[kindOf(row)]-- > 0));

  to.rows = 0;
  for (const row of kept) life.enter(to, id[row], Math.max(0, kindOf(row)));
  if (name === "predators") to.draft("own").fill(1, 0, to.rows);
  machine.run(plan.rules[name].start, 0, to.rows);
  copyRows(before, after, name, kept);
  life.populate(name, room);
  to.commit();
}

function carryObstacles(before: World, after: World): void {
  const [from, to] = [before, after].map(({ machine }) => machine.layers.obstacles);
  const { id, count, fields: { own } } = from.table;
  let room = after.plan.params.obstacles as number;
  const kept = Array.from({ length: count }, (_, row) => row).sort((a, b) => id[a] - id[b])
    .filter((row) => own[row] === 0 || room-- > 0);
  to.rows = 0;
  for (const row of kept) to.append(id[row]);
  copyRows(before, after, "obstacles", kept);
  after.life.scatter(room, after.plan.space());
  to.commit();
}

export function carry(before: World, after: World): void {
  Object.assign(after.life.ids, before.life.ids);
  after.life.random.state.set(before.life.random.state);
  for (const layer of LIVING) carryLiving(before, after, layer);
  carryObstacles(before, after);
}
