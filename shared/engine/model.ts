import type { Agents } from "./agents.ts";
import type { EventLog } from "./events.ts";
import type { Feed, FeedSpec } from "./feed.ts";
import type { Params, ParamSchema } from "./params.ts";
import type { Snapshot } from "./snapshot.ts";
import type { Handling } from "./steering.ts";
import type { Style } from "./style.ts";
import type { Tally } from "./tally.ts";
import type { ThreadPool } from "./thread_pool.ts";

/** The three kinds of thing in every world, in the order in which frames carry them. */
export const LAYERS = ["prey", "predators", "obstacles"] as const;
export type LayerName = typeof LAYERS[number];

/** What a column of a saved state may hold. */
export interface ValueRule {
  readonly min: number;
  readonly max: number;
  readonly whole?: boolean;
}

/** By a column's name, as in `prey.group`, or by a field of any population, as in `*.size`. */
export type StateRules = Readonly<Record<string, ValueRule>>;
export type PieceKind = "predator" | "obstacle";
export type AgentKind = "prey" | "predator";

/** The world's geometry, in the model's own units. */
export interface Space {
  readonly width: number;
  readonly height: number;
  /** 0 in a 2-D world. */
  readonly depth: number;
  readonly periodic: boolean;
  /** Positions travel as multiples of this. */
  readonly grid: number;
  /** The farthest an agent travels in one step. A longer move is a jump, and is not drawn. */
  readonly maxStep: number;
  /** What a velocity is multiplied by to give the travel in one step. */
  readonly stepTime: number;
}

/** What placement and drawing need to know about a model's bodies. */
export interface Look {
  readonly preyRadius: number;
  /** The radius of a predator that has just been placed. */
  readonly predatorRadius: number;
  readonly obstacleRadius: number;
  /** The width of the band along the edge in which agents turn back, or 0. */
  readonly margin: number;
  /** What every predator sees, to be drawn: how far, and the whole cone in radians. */
  readonly cone?: { readonly radius: number; readonly angle: number };
  /** A line to draw on a metric's chart, by the metric's name. */
  readonly baselines?: Readonly<Record<string, { readonly value: number; readonly label: string }>>;
}

/** A per-agent field that travels with the positions, as a multiple of `step`. */
export interface ChannelSpec {
  /**
   * The page draws these by name, and passes over any other.
   * - Predators: `size` (radius); `slow` (0 or 1); `target` (the id of the prey that it chases plus
   *   one, or 0); `aiming` (1 if it heads for the point `aimX`, `aimY` instead); `misses` (a count);
   *   `group` (from 0).
   * - Prey: `group` (from 0); `alarm` (0 to 1); `hidden` (1 if occluded from a predator);
   *   `isolated` (above 0 if it stands out as a target).
   * - Obstacles: `size`; `fixed` (1 for a model's own building).
   */
  readonly name: string;
  readonly step: number;
}

export interface MetricSpec {
  readonly name: string;
  readonly label: string;
  readonly help: string;
  /** Such as "px" or "per step". A count or a share has none, and neither has a model file's own. */
  readonly unit?: string;
  /** Whether a live arena sends it, to be charted. */
  readonly live: boolean;
  /** Whether the page shows its latest value large, over the arena. */
  readonly headline?: boolean;
  /** A fixed axis for its chart. */
  readonly range?: readonly [number, number];
  /** The least that it can be, or the parameter that holds that. @default 0 */
  readonly least?: number | string;
  /** The most that it can be, likewise. @default the top of its `range`, if it has one */
  readonly most?: number | string;
}

/** Live metrics that the page shows over the arena as bars on one scale, to be compared. */
export interface BarChart {
  readonly title: string;
  readonly bars: readonly {
    readonly metric: string;
    readonly label: string;
    /** The `group` of prey whose colour it has. Without it, it has that of plain prey. */
    readonly group?: number;
  }[];
}

export interface Preset {
  /** What to watch for. */
  readonly help: string;
  readonly params: Params;
}

/** One steering rule, as the inspector explains it. */
export interface SteeringRule {
  readonly name: string;
  readonly label: string;
  readonly sentence: string;
}

/** Why one agent moves as it does. */
export interface Inspection {
  readonly x: number;
  readonly y: number;
  readonly z?: number;
  /** How far it sees, and its whole cone in radians. */
  readonly vision: { readonly radius: number; readonly angle: number };
  /** The ids of the prey and predators that it reacts to. Long lists are cut. */
  readonly neighbours: { readonly prey: number[]; readonly predators: number[] };
  /** How many it reacts to, before any cut. */
  readonly neighbourCount: number;
  /** Each rule's weighted change of velocity, named as in `ModelInfo.rules`. */
  readonly forces: readonly {
    readonly rule: string;
    readonly x: number;
    readonly y: number;
    readonly z?: number;
  }[];
  /** Plain sentences on what the arrows do not show, such as why a target was chosen. */
  readonly notes?: readonly string[];
}

/** One world in motion. Any call may replace the arrays inside its tables: do not keep them. */
export interface Simulation {
  readonly prey: Agents;
  readonly predators: Agents;
  readonly obstacles: Agents;
  /** What happened in the latest step. */
  readonly events: EventLog;
  /** Steps taken so far. */
  readonly steps: number;
  step(): void;
  /** An id that no predator or obstacle of this world has had or will have. */
  claimId(): number;
  /**
   * Adds a piece under an id from `claimId`.
   *
   * @param option For a predator, the player's choice of `ModelInfo.predatorOption`, if any.
   */
  place(kind: PieceKind, id: number, x: number, y: number, option?: string): void;
  /**
   * Holds a direction for one creature until the next call, in place of its own choice of where to
   * go. `0, 0` lets go. Its speed and turning stay within `handling`, and a predator's strike on a
   * prey that is near and ahead stays the model's. A number that is not finite changes nothing.
   * Directions are no part of a snapshot, and `restore` lets go of all.
   *
   * @param dash Multiplies its speed by `DASH_FACTOR`.
   */
  steer(kind: AgentKind, id: number, dx: number, dy: number, dz?: number, dash?: boolean): void;
  /** How a steered creature moves, under the present parameters. */
  handling(): Handling;
  /** Takes the place of `Space.stepTime` for the predator in a row, where it has one of its own. */
  predatorStepTime?(row: number): number;
  /** In a model that is played in rounds: a sentence on how this one ended, or null while it runs. */
  roundResult?(): string | null;
  /** Starts the next round. What players placed stays. Only a live arena calls it. */
  nextRound?(): void;
  /** Takes a piece out, if it is there. */
  remove(kind: PieceKind, id: number): void;
  /** In a world whose model has a `feedSpec` for it: takes a feed that `readFeed` has checked. */
  feed?(feed: Feed): void;
  /** Takes a full set of parameters in which only live ones have changed. */
  configure(params: Params): void;
  /** Adds the latest step to the tally. Changes nothing in the world. */
  measure(tally: Tally): void;
  /** Explains one agent, or returns null if it is gone. Changes nothing in the world. */
  inspect(kind: AgentKind, id: number): Inspection | null;
  /** The whole state. Its arrays are views that the next step overwrites. */
  snapshot(): Snapshot;
  /** Takes over the state of a world that has the same parameters. */
  restore(snapshot: Snapshot): void;
  /** In a new world of a model file: takes over from a world of an earlier text of that file. */
  continueFrom?(previous: Simulation): void;
  /** What each column of a saved state may hold, but for those that every model has. */
  stateRules(): StateRules;
}

/** What the lab evolves in a model unless it is told otherwise. */
export interface Evolution {
  /** Numeric parameters, in their order on the chromosome. */
  readonly genes: readonly string[];
  /** Fitness is the mean of this metric over the steps of a run that follow its burn-in. */
  readonly metric: string;
  /** The length of a run, burn-in included. */
  readonly steps: number;
  readonly burnIn: number;
}

export interface Tempo {
  readonly patience: number;
  readonly refill: number;
}

/** How the arena's games fit a model. None of it changes the model. */
export interface Games {
  /** The games that the page does not offer, since skill counts too little there, each with why. */
  readonly unfit?: Readonly<Record<string, string>>;
  /** In the games of placing, what a predator's patience and the refill of energy are multiplied by. */
  readonly tempo?: Tempo;
  /** Survive adds one predator for so many players. @default 2 */
  readonly preyEach?: number;
  /** Whether a thoughtful bot hunts where prey are thick, or where they are alone. @default "crowds" */
  readonly quarry?: "crowds" | "stragglers";
}

/** The part of a model that is plain data, as `GET /api/models` returns it. */
export interface ModelInfo {
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  readonly credit: string;
  readonly stepsPerSecond: number;
  readonly dimensions: 2 | 3;
  /** What the model calls its agents: singular, then plural. */
  readonly nouns: Readonly<Record<AgentKind, readonly [string, string]>>;
  readonly style: Style;
  readonly params: ParamSchema;
  /**
   * About five live parameters that a host tries first, each with a plain name.
   * @default the first five live ones
   */
  readonly controls?: Readonly<Record<string, string>>;
  /** A choice among the parameters that a player may make anew for each predator they place. */
  readonly predatorOption?: string;
  readonly presets: Readonly<Record<string, Preset>>;
  readonly metrics: readonly MetricSpec[];
  readonly barCharts?: readonly BarChart[];
  readonly channels: Readonly<Record<LayerName, readonly ChannelSpec[]>>;
  readonly rules: Readonly<Record<AgentKind, readonly SteeringRule[]>>;
  readonly evolution?: Evolution;
  readonly games?: Games;
}

/** How heavy a world is, judged from its parameters alone and alike on every machine. */
export interface Load {
  /** The most agents and obstacles that it comes to hold by itself. */
  readonly agents: number;
  /** Roughly the nanoseconds of one core that a step takes, with the agents spread evenly. */
  readonly nanoseconds: number;
}

/** The id of every model that is compiled from a model file. */
export const FILE_MODEL = "file";

/** Names a built-in model, or holds a model file. With neither, it stands for the default model. */
export interface ModelRef {
  /** A built-in model's id. Beside `source` it is left out, or else "file". @default "hoik" */
  readonly model?: string;
  /** The text of a model file. */
  readonly source?: string;
}

/** A model file, with what a page needs to show its arena without compiling it. */
export interface ModelFile {
  readonly source: string;
  readonly info: ModelInfo;
}

/** The models that a host can run. */
export interface ModelLibrary {
  /** Throws an `InputError` if it has no such model, or the text does not compile. */
  find(ref: ModelRef): Model;
}

/** A model of flocking. Nothing outside its own folder knows it by name. */
export interface Model<P extends Params = Params> {
  readonly info: ModelInfo;
  /**
   * Rises whenever the same setup and commands would give this model another hash. Checkpoints and
   * recordings carry it, and are simulated again only by the version that made them.
   */
  readonly version: number;
  /** The text that it was compiled from, if it is not built in. */
  readonly source?: string;
  /** Throws an `InputError` if values that are each in range do not fit together. */
  check(params: P): void;
  space(params: P): Space;
  look(params: P): Look;
  /** Names the variant that these parameters select, for people. */
  variant(params: P): string;
  load(params: P): Load;
  /** What a world with these parameters takes from a feed, if it takes one. */
  feedSpec?(params: P): FeedSpec | undefined;
  /** @param pool Threads that may help. They change the speed, and nothing else. */
  create(params: P, seed: number, pool?: ThreadPool): Simulation;
}
