/** What a file declares. */
import type { LayerName, MetricSpec, Preset } from "../../../engine/model.ts";
import type { ParamSpec } from "../../../engine/params.ts";
import type { Geometry } from "../ir/geometry.ts";
import type { Node } from "../ir/graph.ts";
import type { LivingLayer } from "../ir/program.ts";
import type { SceneName } from "../scenes.ts";
import type { Span } from "../source_error.ts";
import type { Given, Trait } from "./values.ts";

export const FATES = ["respawn", "die", "replace"] as const;

/** One name in the state of a layer. */
export interface StateSpec {
  readonly type: "number" | "truth" | "vector";
  readonly columns: readonly string[];
}

/** The numbers that a kind's options give. They depend on parameters alone. */
export interface KindNumbers {
  readonly minSpeed: Node;
  readonly maxSpeed: Node;
  readonly turn: Node;
  readonly inertia: Node;
  readonly noise: Node;
  readonly size: Node;
  /** Only predators use these two. */
  readonly reach: Node;
  readonly rest: Node;
}

/** A kind of prey or of predator. */
export interface Kind {
  readonly index: number;
  /** The name of its `const`, if it has one. */
  readonly name?: string;
  readonly at: Span;
  readonly count: number;
  /** Births stop at this many. */
  readonly most?: number;
  readonly colour?: number;
  readonly caught: typeof FATES[number];
  readonly numbers: KindNumbers;
  /** By column. */
  readonly initial: ReadonlyMap<string, Node>;
  readonly traits: ReadonlyMap<string, Trait>;
  readonly rule?: Given;
  readonly start?: Given;
  readonly feed?: Given;
}

/** What `model` says. */
export interface Header {
  readonly title: string;
  readonly summary: string;
  readonly credit: string;
  readonly scene: SceneName;
  readonly stepsPerSecond: number;
  readonly geometry: Geometry;
  /** The usual length of the world's longest side, from which other lengths take their defaults. */
  readonly side: number;
  readonly unit: string;
  readonly obstacleRadius: Node;
}

export class Definition {
  header: Header | undefined;
  readonly params: Map<string, ParamSpec> = new Map();
  readonly kinds: Readonly<Record<LivingLayer, Kind[]>> = { prey: [], predators: [] };
  readonly state: Readonly<Record<LayerName, Map<string, StateSpec>>> = {
    prey: new Map(),
    predators: new Map(),
    obstacles: new Map(),
  };
  /** The layers that have been counted or summed, and so can take no further kind. */
  readonly closed: Set<LivingLayer> = new Set();
  attack: Given | undefined;
  readonly metrics: Map<string, { spec: MetricSpec; node: Node }> = new Map();
  readonly presets: Map<string, Preset & { at: Span }> = new Map();
  /** The sentence for each steering term, by its name. */
  readonly terms: Readonly<Record<LivingLayer, Map<string, string>>> = {
    prey: new Map(),
    predators: new Map(),
  };
  /** The cone of view of each reducer that has one. */
  readonly views: Map<Node, Node> = new Map();
}

/** The parameter that says how many of a kind start. */
export function countName({ kinds }: Definition, layer: LivingLayer, { name }: Kind): string {
  return kinds[layer].length === 1 ? layer : name!;
}
