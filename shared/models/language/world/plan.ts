/** All that follows from a file's rules and one set of parameters. */
import { InputError } from "../../../engine/errors.ts";
import type { LayerName, Load, Space } from "../../../engine/model.ts";
import type { Params } from "../../../engine/params.ts";
import type { Handling } from "../../../engine/steering.ts";
import { countName } from "../check/definition.ts";
import { MOST_OF } from "../check/kinds.ts";
import type { Node } from "../ir/graph.ts";
import { evaluatorOf } from "../ir/interpreter.ts";
import { INPUT, LIVING, type LivingLayer, SCRATCH } from "../ir/program.ts";
import { MAX_CROWDED_STEP_SECONDS, MAX_PLACED, MAX_STEP_SECONDS } from "../limits.ts";
import type { Rules } from "../lower/rules.ts";
import { Estimator } from "./cost.ts";
import { type Grid, gridFor } from "./grid.ts";

/** A kind that breeds and has no `most` grows to so many times its count, and at least to so many. */
const GROWTH = { times: 4, least: 16 };
/** Positions travel in so many parts of the world's usual side. */
const GRID_PARTS = 2000;
/** A prey's company is those within so many times its size. */
const COMPANY_SIZES = 10;

function sum(numbers: readonly number[]): number {
  return numbers.reduce((a, b) => a + b, 0);
}

export class Plan {
  /** What the programs read of the parameters. A choice is the number of its option. */
  readonly inputs: Map<string, number> = new Map();
  /** Gives a node that depends only on parameters. */
  readonly valueOf: (node: Node) => number = evaluatorOf(this.inputs);
  /** For each kind: how many start, and at how many births stop. */
  readonly counts = {} as Record<LivingLayer, readonly number[]>;
  readonly most = {} as Record<LivingLayer, readonly number[]>;
  readonly #extent: readonly number[];
  readonly #agents: Readonly<Record<LayerName, number>>;
  readonly #estimator: Estimator;

  constructor(readonly rules: Rules, readonly params: Params) {
    const { definition, header } = rules;
    for (const [name, spec] of definition.params) {
      const value = params[name];
      this.inputs.set(name, spec.kind === "choice" ? spec.options.indexOf(`${value}`) : +value);
    }
    for (const layer of LIVING) {
      const kinds = definition.kinds[layer];
      const counts = kinds.map((kind) => params[countName(definition, layer, kind)] as number);
      const breeds = rules[layer].step.outputs.has(SCRATCH.breeds);
      const spare = Math.floor(Math.max(0, MOST_OF[layer] - sum(counts)) / kinds.length);
      this.counts[layer] = counts;
      this.most[layer] = counts.map((count, kind) => {
        this.inputs.set(INPUT.initial(layer, kind), count);
        const usual = Math.min(count + spare, Math.max(GROWTH.least, GROWTH.times * count));
        return breeds ? Math.max(count, kinds[kind].most ?? usual) : count;
      });
    }
    this.#extent = header.geometry.extent.map(this.valueOf);
    const { prey, predators } = this.most;
    this.#agents = { prey: sum(prey), predators: sum(predators), obstacles: +params.obstacles };
    this.#estimator = new Estimator(rules, this.valueOf, this.#extent, this.#agents);
  }

  /** The rows that each layer needs. */
  get room(): Record<LayerName, number> {
    const { prey, predators, obstacles } = this.#agents;
    // Those that are caught or die keep their rows until the next sort.
    return {
      prey: 2 * prey,
      predators: 2 * predators + MAX_PLACED,
      obstacles: obstacles + MAX_PLACED,
    };
  }

  /** Whether no rule changes how many there are of a kind. */
  isSteady(layer: LivingLayer, kind: number): boolean {
    const { outputs } = this.rules[layer].step;
    return !outputs.has(SCRATCH.breeds) && !outputs.has(SCRATCH.dies) &&
      this.rules.definition.kinds[layer][kind].caught !== "die";
  }

  grid(layer: LayerName): Grid {
    const axes = layer === "obstacles" ? 2 : this.#extent.length;
    return gridFor(this.#extent, axes, this.#agents[layer], this.#estimator.usualRadius(layer));
  }

  /** Throws an `InputError` if the world is beyond the language's limits. */
  check(): void {
    for (const layer of LIVING) {
      if (this.#agents[layer] <= MOST_OF[layer]) continue;
      const message = `Cannot have ${this.#agents[layer]} ${layer}: the limit is ${
        MOST_OF[layer]
      }.`;
      throw new InputError(message, "out_of_range");
    }
    const { even, crowded } = this.#estimator.cost();
    const refuse = (nanoseconds: number, when: string, limit: number) => {
      if (nanoseconds <= 1e9 * limit) return;
      throw new InputError(
        `A step would take about ${
          Math.ceil(nanoseconds / 1e9)
        } seconds${when}, and the limit is ` +
          `${limit}. Use fewer agents, shorter ranges or simpler rules.`,
        "too_dense",
      );
    };
    refuse(even, "", MAX_STEP_SECONDS);
    refuse(crowded, " if all agents met", MAX_CROWDED_STEP_SECONDS);
  }

  load(): Load {
    return { agents: sum(Object.values(this.#agents)), nanoseconds: this.#estimator.cost().even };
  }

  space(): Space {
    const { definition: { kinds }, header: { side, geometry } } = this.rules;
    const [width, height, depth = 0] = ["width", "height", "depth"]
      .map((name) => this.params[name] as number);
    const speeds = [...kinds.prey, ...kinds.predators].map(({ numbers }) => numbers.maxSpeed);
    const [grid, maxStep] = [side / GRID_PARTS, Math.max(...speeds.map(this.valueOf))];
    return {
      width,
      height,
      depth,
      periodic: geometry.edges === "wrap",
      grid,
      maxStep,
      stepTime: 1,
    };
  }

  /** That of each layer's first kind. */
  handling(): Handling {
    const { rules, valueOf } = this;
    const { kinds } = rules.definition;
    const [prey, predator] = LIVING.map((layer) => ({
      speed: valueOf(kinds[layer][0].numbers.maxSpeed),
      turn: valueOf(rules[layer].steeredTurn),
    }));
    return {
      prey: { ...prey, company: COMPANY_SIZES * valueOf(kinds.prey[0].numbers.size) },
      predator: { ...predator, strike: valueOf(rules.strikeRange) },
    };
  }
}
