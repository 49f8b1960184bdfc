import { type Agents, rowOf } from "../../../engine/agents.ts";
import { CAPTURE, type EventLog } from "../../../engine/events.ts";
import { centroidOf } from "../../../engine/flocking/geometry.ts";
import { LAYERS } from "../../../engine/model.ts";
import type {
  AgentKind,
  Inspection,
  PieceKind,
  Simulation,
  StateRules,
} from "../../../engine/model.ts";
import type { Params } from "../../../engine/params.ts";
import { extendKey } from "../../../engine/random.ts";
import { columnsOf, type Snapshot } from "../../../engine/snapshot.ts";
import { COUNT, FLAG, wholeUpTo } from "../../../engine/state_rules.ts";
import { Directions, type Handling } from "../../../engine/steering.ts";
import type { Tally } from "../../../engine/tally.ts";
import { Vector } from "../../../engine/vector.ts";
import { KIND } from "../check/agents.ts";
import { PLACED } from "../check/file.ts";
import { Interpreter } from "../ir/interpreter.ts";
import { DIRECTION, INPUT, LIVING, type LivingLayer, SCRATCH, totalsIn } from "../ir/program.ts";
import { MAX_VALUE } from "../limits.ts";
import type { Backend } from "./backend.ts";
import { carry } from "./carry.ts";
import { PREY_IDS } from "./ids.ts";
import { inspect } from "./inspect.ts";
import { type Layout, layoutFor } from "./layout.ts";
import { Life } from "./life.ts";
import { Machine } from "./machine.ts";
import { Plan } from "./plan.ts";

/** `world.step` starts again from 0 here, since single precision could count no further. */
const STEP_PERIOD = 2 ** 24;

const LAYER_OF = { prey: "prey", predator: "predators", obstacle: "obstacles" } as const;

/** A world of a model file. Each step moves all prey at once, and then all predators. */
export class FileSimulation implements Simulation {
  readonly prey: Agents;
  readonly predators: Agents;
  readonly obstacles: Agents;
  readonly events: EventLog;
  steps = 0;
  readonly machine: Machine;
  readonly life: Life;
  readonly #directions: Directions;

  constructor(public plan: Plan, private seed: number, makeBackend: (layout: Layout) => Backend) {
    const layout = layoutFor(plan.rules, plan.room);
    const machine = this.machine = new Machine(layout, makeBackend(layout));
    const life = this.life = new Life(machine, seed);
    const { layers } = machine;
    [this.prey, this.predators, this.obstacles] = LAYERS.map((name) => layers[name].table);
    this.events = life.events;
    this.#directions = new Directions(plan.rules.header.geometry.dimensions);
    machine.follow(plan);
    this.#setClock(0);
    life.scatter(plan.params.obstacles as number, plan.space());
    layers.obstacles.commit();
    for (const layer of LIVING) {
      life.populate(layer, plan.counts[layer]);
      layers[layer].commit();
    }
  }

  step(): void {
    const { life, plan, machine: { layers: { prey, predators } } } = this;
    const hadCatches = this.events.count > 0;
    this.events.count = 0;
    this.#setClock(this.steps + 1);
    this.#move("prey");
    life.turnOver("prey", plan);
    prey.commit();
    let victims: Set<number> | undefined;
    if (this.predators.count > 0) {
      this.#move("predator");
      victims = life.capture();
      life.turnOver("predators", plan);
      predators.commit();
    }
    life.caught.fill(0);
    if (victims?.size) {
      prey.open();
      life.replace(victims);
      prey.commit();
    }
    if (hadCatches || victims?.size) life.publishCaught();
  }

  claimId(): number {
    return this.life.ids.nextPiece++;
  }

  place(kind: PieceKind, id: number, x: number, y: number, option?: string): void {
    const { machine, plan } = this;
    const layer = machine.layers[LAYER_OF[kind]];
    const names = plan.rules.definition.kinds.predators.map(({ name }) => name);
    const chosen = kind === "predator" ? names.indexOf(option ?? plan.params[PLACED] as string) : 0;
    layer.open();
    const row = this.life.enter(layer, id, chosen);
    layer.draft("x")[row] = x;
    layer.draft("y")[row] = y;
    if (kind === "predator" && this.prey.z) {
      layer.draft("z")[row] = centroidOf(new Vector(), plan.space(), this.prey).z;
    }
    layer.file(row);
    if (kind === "predator") machine.run(plan.rules.predators.start, row, row + 1);
    layer.commit();
  }

  remove(kind: PieceKind, id: number): void {
    const layer = this.machine.layers[LAYER_OF[kind]];
    const row = rowOf(layer.table, id);
    if (row < 0) return;
    layer.open();
    layer.drop(row);
    layer.commit();
  }

  steer(kind: AgentKind, id: number, dx: number, dy: number, dz?: number, dash?: boolean): void {
    this.#directions.set(kind, id, dx, dy, dz, dash);
  }

  handling(): Handling {
    return this.plan.handling();
  }

  configure(params: Params): void {
    this.machine.follow(this.plan = new Plan(this.plan.rules, params));
  }

  continueFrom(previous: Simulation): void {
    if (!(previous instanceof FileSimulation)) {
      throw new TypeError("Expected a model file's world.");
    }
    this.seed = previous.seed;
    this.#setClock(previous.steps);
    carry(previous, this);
  }

  measure(tally: Tally): void {
    const { machine } = this;
    const { polarization, definition: { metrics } } = machine.rules;
    const wanted = [["polarization", { node: polarization }] as const, ...metrics]
      .filter(([name]) => tally.wants(name));
    machine.prepare(totalsIn(wanted.map(([, { node }]) => node)));
    const interpreter = new Interpreter(machine.memory);
    for (const [name, { node }] of wanted) tally.add(name, interpreter.value(node));
    tally.add("catches", this.events.countOf(CAPTURE));
    tally.samples++;
  }

  inspect(kind: AgentKind, id: number): Inspection | null {
    const row = rowOf(this[LAYER_OF[kind]], id);
    return row < 0 ? null : inspect(this.machine, LAYER_OF[kind], row);
  }

  snapshot(): Snapshot {
    const { ids, random, caught } = this.life;
    return {
      ...Object.assign({}, ...LAYERS.map((layer) => columnsOf(layer, this[layer]))),
      random: random.state,
      caught,
      seed: Float64Array.of(this.seed),
      steps: Float64Array.of(this.steps),
      nextPieceId: Float64Array.of(ids.nextPiece),
      preyCursor: Float64Array.of(ids.preyCursor),
    };
  }

  restore(snapshot: Snapshot): void {
    const { life, machine: { layers }, plan } = this;
    const { length } = snapshot["prey.id"];
    if (2 * length > plan.room.prey) throw new RangeError(`it has no room for ${length} prey`);
    for (const layer of Object.values(layers)) {
      for (const name of layer.columns) layer.draft(name).set(snapshot[`${layer.name}.${name}`]);
      layer.rows = snapshot[`${layer.name}.id`].length;
      layer.file();
      layer.commit();
    }
    life.random.state.set(snapshot.random);
    life.caught.set(snapshot.caught);
    life.publishCaught();
    life.ids.nextPiece = snapshot.nextPieceId[0];
    life.ids.preyCursor = snapshot.preyCursor[0];
    this.seed = snapshot.seed[0];
    this.#setClock(snapshot.steps[0]);
    this.#directions.clear();
    this.events.count = 0;
  }

  stateRules(): StateRules {
    const { kinds, state } = this.plan.rules.definition;
    const own = (layer: LivingLayer) => [
      [`${layer}.${KIND}`, wholeUpTo(kinds[layer].length - 1)],
      ...[...state[layer].values()].flatMap(({ columns }) => columns)
        .map((column) => [`${layer}.${column}`, { min: -MAX_VALUE, max: MAX_VALUE }]),
    ];
    return {
      ...Object.fromEntries(LIVING.flatMap(own)),
      "prey.id": wholeUpTo(PREY_IDS - 1),
      "predators.rest": COUNT,
      "predators.misses": COUNT,
      "*.own": FLAG,
      caught: COUNT,
      preyCursor: wholeUpTo(2 ** 52),
    };
  }

  #setClock(steps: number): void {
    const { memory } = this.machine;
    this.steps = steps;
    memory.setInput(INPUT.step, steps % STEP_PERIOD);
    memory.setInput(INPUT.key, extendKey(extendKey(0, this.seed), steps));
  }

  /** Runs a layer's rule into its draft, with the directions that players hold. */
  #move(kind: AgentKind): void {
    const { rules, layers, memory } = this.machine;
    const name = LAYER_OF[kind];
    const [layer, held] = [layers[name], this.#directions[kind]];
    if (held.size === 0) return layer.open(rules[name].step);
    const pace = layer.current(SCRATCH.pace);
    for (const [id, direction] of held) {
      const row = rowOf(layer.table, id);
      if (row < 0) continue;
      pace[row] = direction.pace(1);
      [direction.x, direction.y, direction.z]
        .forEach((part, axis) => layer.current(DIRECTION[axis])[row] = part);
    }
    memory.setInput(INPUT.steered(name), held.size);
    layer.open(rules[name].step);
    memory.setInput(INPUT.steered(name), 0);
    pace.fill(0, 0, layer.table.count);
  }
}
