import { InputError, quote, unknownName } from "../engine/errors.ts";
import type { Model, PieceKind, Simulation } from "../engine/model.ts";
import { type Params, readNumber } from "../engine/params.ts";
import { restoreStored, type StoredSnapshot } from "../engine/stored_snapshot.ts";
import type { ThreadPool } from "../engine/thread_pool.ts";
import { modelOf } from "../models/registry.ts";
import { resolveSetup, type Setup, type SetupRequest } from "../models/setup.ts";
import { MAX_LIVE_AGENTS } from "../rules/live_limits.ts";
import { optionsOf } from "../rules/placement.ts";
import {
  changeSettings,
  DEFAULT_SETTINGS,
  type FlatSettings,
  flatSettings,
} from "../rules/settings.ts";
import { SCENARIO_PRESETS } from "./presets.ts";

export const MAX_SCENARIO_PIECES = 2000;
export const PIECE_KINDS: readonly PieceKind[] = ["predator", "obstacle"];

/** A predator or obstacle that is there from the start, and belongs to nobody. */
export interface WildPiece {
  readonly kind: PieceKind;
  readonly x: number;
  readonly y: number;
  readonly option?: string;
}

/** An arena as a person asks for it. */
export interface ScenarioRequest extends SetupRequest {
  readonly settings?: Readonly<Partial<Record<keyof FlatSettings, unknown>>>;
  readonly pieces?: readonly WildPiece[];
  readonly state?: StoredSnapshot;
}

/** How an arena or a run starts, in full and checked. */
export interface Scenario extends Setup {
  readonly settings: FlatSettings;
  readonly pieces: readonly WildPiece[];
  /** A moment to go on from, in place of the start that the seed gives. `pieces` are added to it. */
  readonly state?: StoredSnapshot;
}

/** Checks one piece against a world. Throws an `InputError`. */
export function readPiece(model: Model, params: Params, piece: WildPiece): WildPiece {
  const { kind, option } = piece;
  if (!PIECE_KINDS.includes(kind)) throw unknownName("kind", String(kind), PIECE_KINDS);
  const { width, height } = model.space(params);
  const x = readNumber("x", piece.x, { kind: "number", min: 0, max: width });
  const y = readNumber("y", piece.y, { kind: "number", min: 0, max: height });
  if (option === undefined) return { kind, x, y };
  const options = kind === "predator" ? optionsOf(model.info) : undefined;
  if (options === undefined) {
    throw new InputError(`This ${kind} takes no option, so leave out ${quote(option)}.`);
  }
  if (!options.includes(option)) throw unknownName("option", String(option), options);
  return { kind, x, y, option };
}

/** The names of a model's presets, those for an occasion among them. */
export function presetNames({ info }: Model): string[] {
  const occasions = Object.entries(SCENARIO_PRESETS).filter(([, { model }]) => model === info.id);
  return [...Object.keys(info.presets), ...occasions.map(([name]) => name)];
}

/**
 * Fills in and checks a request. Throws an `InputError` that names what is wrong.
 *
 * @param kept The settings that hold where neither the request nor its preset names one.
 */
export function resolveScenario(request: ScenarioRequest = {}, kept?: FlatSettings): Scenario {
  const { preset, pieces = [], state } = request;
  const model = modelOf(request);
  if (preset !== undefined && !presetNames(model).includes(preset)) {
    throw unknownName("preset", preset, presetNames(model));
  }
  const occasion = preset === undefined || preset in model.info.presets
    ? undefined
    : SCENARIO_PRESETS[preset];
  const setup = resolveSetup(
    occasion
      ? { ...request, preset: undefined, params: { ...occasion.params, ...request.params } }
      : request,
  );
  if (pieces.length > MAX_SCENARIO_PIECES) {
    const message = `A scenario may have ${MAX_SCENARIO_PIECES} pieces, not ${pieces.length}.`;
    throw new InputError(message, "too_large");
  }
  const settings = changeSettings(changeSettings(DEFAULT_SETTINGS, kept ?? {}), {
    ...occasion?.settings,
    ...request.settings,
  });
  return {
    ...setup,
    settings: flatSettings(settings),
    pieces: pieces.map((piece) => readPiece(model, setup.params, piece)),
    ...state && { state },
  };
}

/** The most rows in a stored population. It may have grown under other parameters than these. */
function mostAgents(model: Model, params: Params): number {
  return Math.max(MAX_LIVE_AGENTS, model.load(params).agents) + 2 * MAX_SCENARIO_PIECES;
}

/** A scenario's world at its start. Throws an `InputError` if its state does not fit. */
export function worldOf(scenario: Setup & Partial<Scenario>, pool?: ThreadPool): Simulation {
  return createWorld(modelOf(scenario), scenario, pool);
}

/** As `worldOf`, for a model that is at hand. */
export function createWorld(
  model: Model,
  { params, seed, pieces = [], state }: Setup & Partial<Scenario>,
  pool?: ThreadPool,
): Simulation {
  const simulation = model.create(params, seed, pool);
  if (state !== undefined) restoreStored(simulation, state, mostAgents(model, params));
  for (const { kind, x, y, option } of pieces) {
    simulation.place(kind, simulation.claimId(), x, y, option);
  }
  return simulation;
}
