/** Who enters a world and who leaves it. */
import { BIRTH, CAPTURE, DEATH, EventLog, MISS } from "../../../engine/events.ts";
import { Random } from "../../../engine/random.ts";
import { KIND } from "../check/agents.ts";
import { INPUT, type LivingLayer, POSITION, SCRATCH } from "../ir/program.ts";
import { MAX_KINDS } from "../limits.ts";
import { Ids, LAST_BORN_ID } from "./ids.ts";
import type { Layer, Machine } from "./machine.ts";
import type { Plan } from "./plan.ts";

/** The kind of a row of the draft. */
export function kindAt(layer: Layer, row: number): number {
  return layer.columns.includes(KIND) ? layer.draft(KIND)[row] : 0;
}

/** All its methods change drafts, which the caller opens and commits. */
export class Life {
  readonly events: EventLog = new EventLog();
  readonly ids: Ids = new Ids();
  readonly random: Random;
  /** How many prey of each kind were caught in the latest step. */
  readonly caught: Float64Array = new Float64Array(MAX_KINDS);
  readonly #machine: Machine;

  constructor(machine: Machine, seed: number) {
    this.#machine = machine;
    this.random = new Random(seed);
  }

  /** Adds a row that `start` has yet to fill. */
  enter(layer: Layer, id: number, kind: number): number {
    const row = layer.append(id);
    if (kind > 0) layer.draft(KIND)[row] = kind;
    return row;
  }

  /** Adds so many of the model's own of each kind. */
  populate(name: LivingLayer, counts: readonly number[]): void {
    const { layers, rules } = this.#machine;
    const layer = layers[name];
    const [first, nextId] = [layer.rows, this.#idsFor(layer)];
    counts.forEach((count, kind) => {
      for (let added = 0; added < count; added++) this.enter(layer, nextId(), kind);
    });
    if (name === "predators") layer.draft("own").fill(1, first, layer.rows);
    this.#machine.run(rules[name].start, first, layer.rows);
  }

  /** Adds the model's own obstacles, anywhere. */
  scatter(count: number, { width, height }: { width: number; height: number }): void {
    const { obstacles } = this.#machine.layers;
    const first = obstacles.rows;
    for (let added = 0; added < count; added++) {
      const row = obstacles.append(this.ids.nextPiece++);
      obstacles.draft("x")[row] = this.random.between(0, width);
      obstacles.draft("y")[row] = this.random.between(0, height);
    }
    obstacles.draft("own").fill(1, first, obstacles.rows);
    obstacles.file(first);
  }

  /** Carries out the deaths and then the births that a step has asked for. */
  turnOver(name: LivingLayer, plan: Plan): void {
    const { layers, rules } = this.#machine;
    const { step: { outputs }, birth } = rules[name];
    const [dies, breeds] = [SCRATCH.dies, SCRATCH.breeds]
      .map((column) => outputs.has(column) ? layers[name].draft(column) : undefined);
    if (dies === undefined && breeds === undefined) return;
    const layer = layers[name];
    const [{ rows }, id, hunts] = [layer, layer.draft("id"), name === "predators"];
    const kinds = layer.columns.includes(KIND) ? layer.draft(KIND) : undefined;
    const room = [...plan.most[name]];
    for (let row = 0; row < rows; row++) {
      if (!dies?.[row]) room[kinds?.[row] ?? 0]--;
      else {
        layer.drop(row);
        if (hunts) this.#log(DEATH, id[row], id[row], layer, "draft", row);
      }
    }
    if (breeds === undefined) return;
    const parents: number[] = [];
    for (let row = 0; row < rows; row++) if (breeds[row]) parents.push(row);
    const nextId = this.#idsFor(layer);
    // Where there is not room for all, it must not go to those that are nearest to one corner.
    for (let left = parents.length; left > 0; left--) {
      const at = Math.floor(left * this.random.next());
      const parent = parents[at];
      parents[at] = parents[left - 1];
      if (room[kinds?.[parent] ?? 0]-- <= 0 || (hunts && this.ids.nextPiece >= LAST_BORN_ID)) {
        continue;
      }
      const child = layer.append(nextId(), parent);
      if (hunts) this.#log(BIRTH, id[parent], id[child], layer, "draft", child);
    }
    this.#machine.run(birth!, rows, layer.rows);
  }

  /** Gives each prey that was struck to one predator, lets those feed, and returns the prey's rows. */
  capture(): Set<number> {
    const { layers: { prey, predators }, rules } = this.#machine;
    const [victim, id] = [predators.draft(SCRATCH.victim), predators.draft("id")];
    const strikers: number[] = [];
    for (let row = 0; row < predators.rows; row++) {
      if (victim[row] >= 0) strikers.push(row);
      if (victim[row] >= -1) continue;
      const missed = -2 - victim[row];
      victim[row] = -1;
      this.#log(MISS, id[row], prey.table.id[missed], prey, "current", missed);
    }
    const rows = new Set<number>();
    for (const row of strikers.sort((a, b) => id[a] - id[b])) {
      if (rows.has(victim[row])) victim[row] = -1;
      else {
        rows.add(victim[row]);
        this.#log(CAPTURE, id[row], prey.table.id[victim[row]], prey, "current", victim[row]);
      }
    }
    if (rows.size > 0 && rules.feed) this.#machine.run(rules.feed, 0, predators.rows);
    return rows;
  }

  /** Takes caught prey out, and brings in what each kind's `caught` asks for. */
  replace(victims: ReadonlySet<number>): void {
    const { layers: { prey }, rules } = this.#machine;
    const { kinds } = rules.definition;
    const [{ rows }, nextId] = [prey, this.ids.forPrey(prey)];
    const survivors = new Map<number, number[]>();
    const orphans: number[] = [];
    for (const row of victims) {
      const kind = kindAt(prey, row);
      const fate = kinds.prey[kind].caught;
      prey.drop(row);
      this.caught[kind]++;
      if (fate === "replace" && !survivors.has(kind)) {
        const all = Array.from({ length: rows }, (_, row) => row);
        survivors.set(kind, all.filter((row) => kindAt(prey, row) === kind && !victims.has(row)));
      }
      const parents = survivors.get(kind) ?? [];
      if (parents.length > 0) {
        prey.append(nextId(), parents[Math.floor(parents.length * this.random.next())]);
      } else if (fate !== "die") orphans.push(row);
    }
    if (rules.prey.birth) this.#machine.run(rules.prey.birth, rows, prey.rows);
    const first = prey.rows;
    for (const row of orphans) this.enter(prey, prey.draft("id")[row], kindAt(prey, row));
    this.#machine.run(rules.prey.start, first, prey.rows);
  }

  /** Tells the programs of `caught`. */
  publishCaught(): void {
    const { memory, rules } = this.#machine;
    for (const { index } of rules.definition.kinds.prey) {
      memory.setInput(INPUT.caught(index), this.caught[index]);
    }
  }

  #idsFor(layer: Layer): () => number {
    return layer.name === "prey" ? this.ids.forPrey(layer) : () => this.ids.nextPiece++;
  }

  #log(
    event: number,
    actor: number,
    subject: number,
    layer: Layer,
    copy: "current" | "draft",
    row: number,
  ): void {
    const log = event === MISS ? this.events.misses : this.events;
    if (log === undefined) return;
    const [x, y, z] = POSITION.map((name) =>
      layer.columns.includes(name) ? layer[copy](name)[row] : 0
    );
    log.add(event, actor, subject, x, y, z);
  }
}
