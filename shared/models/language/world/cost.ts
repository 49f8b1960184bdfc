/** How far a file's searches go and what they cost, from its parameters alone. */
import type { LayerName } from "../../../engine/model.ts";
import { boundsOf, type Interval } from "../ir/bounds.ts";
import { type Node, reductionOf } from "../ir/graph.ts";
import type { Guard } from "../ir/guards.ts";
import type { LivingLayer, Program, Search } from "../ir/program.ts";
import type { Rules } from "../lower/rules.ts";
import { product, sideOf } from "./grid.ts";

/** Nanoseconds for each agent: for an operation, for setting up a search, and for the sort. */
const COST = { operation: 0.06, search: 10, sort: 6 };
/** A search for the k nearest goes as far as holds so many times k, at an even density. */
const NEAREST_ROOM = 2;

export interface Cost {
  /** Nanoseconds for a step and its metrics, with the agents spread evenly, and all at one point. */
  readonly even: number;
  readonly crowded: number;
}

export class Estimator {
  readonly #bounds: (node: Node) => Interval;

  /**
   * @param valueOf Gives the nodes that depend only on parameters.
   * @param agents The most that each layer comes to hold by itself.
   */
  constructor(
    private readonly rules: Rules,
    private readonly valueOf: (node: Node) => number,
    private readonly extent: readonly number[],
    private readonly agents: Readonly<Record<LayerName, number>>,
  ) {
    this.#bounds = boundsOf(valueOf, (node) => {
      if (node.op === "kth") return [0, this.#nearestRadius(node) * this.#nearestRadius(node)];
      return node.op === "field" && node.layer !== "obstacles" ? this.#traitRange(node) : undefined;
    });
  }

  /** The farthest that the prey look into a layer, but for searches of most of the world. */
  usualRadius(layer: LayerName): number {
    const radii = this.rules.prey.step.searches
      .filter((search) => search.layer === layer && this.#mayRun(search.guard))
      .map((search) => this.#radius(search));
    return Math.max(0, ...radii.filter((radius) => radius < Math.max(...this.extent) / 2));
  }

  cost(): Cost {
    const sum = (crowded: boolean) =>
      this.rules.programs.reduce((sum, program) => sum + this.#costOf(program, crowded), 0) +
      COST.sort * (this.agents.prey + this.agents.predators);
    return { even: sum(false), crowded: sum(true) };
  }

  #costOf({ layer, source, nodes, searches }: Program, crowded: boolean): number {
    // A program for newcomers runs on few rows in a step, but on all of them at the start.
    let each = source === "draft" ? 0 : COST.operation * nodes.length;
    for (const search of searches) {
      const others = this.agents[search.layer];
      if (others === 0 || !this.#mayRun(search.guard)) continue;
      const span = 3 * this.#radius(search);
      const shares = search.origin.map((_, axis) => Math.min(1, span / this.extent[axis]));
      const [first] = search.reducers;
      const kept = first.op === "kth" ? 4 * this.#bounds(reductionOf(first).k)[1] : 0;
      const operations = search.body.length + 2 * search.reducers.length + kept;
      each += COST.search + COST.operation * operations * others * (crowded ? 1 : product(shares));
    }
    return each * this.agents[layer];
  }

  #mayRun(guard: Guard): boolean {
    return guard.every(({ mask, holds }) => mask.scope !== 0 || !!this.valueOf(mask) === holds);
  }

  #radius({ reducers }: Search): number {
    return Math.max(...reducers.map((reducer) => {
      const [, radius] = this.#bounds(reductionOf(reducer).radius);
      return reducer.op === "kth" ? Math.min(radius, this.#nearestRadius(reducer)) : radius;
    }));
  }

  #nearestRadius(reducer: Node): number {
    const { k, origin: { length: axes } } = reductionOf(reducer);
    const each = product(this.extent.slice(0, axes)) / Math.max(1, this.agents[reducer.layer]);
    const ball = axes === 2 ? Math.PI : (4 * Math.PI) / 3;
    return sideOf((NEAREST_ROOM * (this.#bounds(k)[1] + 1) * each) / ball, axes);
  }

  #traitRange({ layer, name }: Node): Interval | undefined {
    const kinds = this.rules.definition.kinds[layer as LivingLayer]
      .filter(({ initial }) => initial.has(name));
    const ends = kinds.flatMap(({ traits }) => {
      const trait = traits.get(name);
      return trait ? [this.valueOf(trait.min), this.valueOf(trait.max)] : [-Infinity, Infinity];
    });
    return ends.length === 0 ? undefined : [Math.min(0, ...ends), Math.max(0, ...ends)];
  }
}
