/** A recording may come from anyone, so its checkpoints are checked before an arena runs on one. */
import * as v from "valibot";
import type { Arena } from "../arena/arena.ts";
import { type Checkpoint, decodeCheckpoint, isReproducible } from "../arena/checkpoint.ts";
import { restoreArena } from "../arena/scenarios.ts";
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import { InputError, quote } from "../engine/errors.ts";
import { readParams } from "../engine/params.ts";
import { COUNT, REAL } from "../engine/state_rules.ts";
import { modelOf } from "../models/registry.ts";
import { resolveSetup } from "../models/setup.ts";
import { isPlainMessage } from "../protocol/plain_scan.ts";
import { PLACES } from "../rules/game_info.ts";
import { MAX_PLAYERS } from "../rules/limits.ts";
import { checkLive } from "../rules/live_limits.ts";
import { REVIEWS } from "../rules/name_review.ts";
import { cleanName, generatedName } from "../rules/names.ts";
import { changeSettings, DEFAULT_SETTINGS, flatSettings, MODES } from "../rules/settings.ts";
import { MAX_SCENARIO_PIECES, readPiece, worldOf } from "../scenario/scenario.ts";
import { NESTING } from "./format.ts";
import { FrameRecorder } from "./frame_recorder.ts";
import type { Header, SavedState } from "./records.ts";
import { isMessage, RISK, ROUND_RESULTS } from "./shapes.ts";

const MAX_PIECES = 2 * MAX_PLAYERS + 2000;
/** More than a record may have, since the checkpoint of a full stadium does. */
const MAX_VALUES = 4_000_000;
const MAX_BANS = 10_000;
const TRIAL_TICKS = TICKS_PER_SECOND / 2;

const real = v.pipe(v.number(), v.finite());
const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** These go on rising, so they need room to. */
const counter = v.pipe(whole, v.maxValue(COUNT.max));
const id = v.pipe(whole, v.maxValue(2 ** 30));
const coordinate = v.pipe(real, v.minValue(REAL.min), v.maxValue(REAL.max));
const factor = v.pipe(real, v.minValue(0.01), v.maxValue(100));
const text = v.pipe(v.string(), v.maxLength(512));

const PIECE = v.object({
  id,
  kind: v.picklist(["predator", "obstacle"]),
  owner: id,
  x: coordinate,
  y: coordinate,
  activeAt: whole,
  born: v.boolean(),
  option: v.optional(text),
});

const KIND = v.picklist(["prey", "predator"]);
const CAUGHT = v.strictObject({ place: v.picklist(PLACES), neighbours: whole, tick: whole });
const INPUT = { player: id, course: v.pipe(v.number(), v.integer()), dash: v.boolean() };
const CONTROLS = v.object({
  held: v.pipe(v.array(v.object({ ...INPUT, kind: KIND, id: whole })), v.maxLength(MAX_PIECES)),
  scheduled: v.array(v.object({ ...INPUT, tick: whole, slot: whole })),
});

const MEMBER = v.object({
  id,
  key: text,
  colour: v.pipe(whole, v.maxValue(MAX_PLAYERS)),
  name: text,
  chosen: v.optional(text),
  namedByHost: v.boolean(),
  review: v.optional(v.picklist(REVIEWS)),
  muted: v.optional(v.boolean()),
  bot: v.optional(v.boolean()),
  score: whole,
  earlier: v.optional(v.object({ score: whole, wins: whole, saves: whole })),
  readyAt: whole,
  lastSeq: whole,
  connection: v.nullable(whole),
  leftAt: whole,
  accepted: v.array(v.tuple([whole, id, whole])),
  forgottenSeq: real,
  // It is spread over what everyone is told of the player, so it may not stand in for their name.
  standing: v.optional(v.record(text, v.optional(v.union([real, v.boolean(), KIND, CAUGHT])))),
});

const GAME = v.object({
  mode: v.picklist(MODES),
  phase: v.picklist(["waiting", "countdown", "playing", "results"]),
  round: counter,
  since: whole,
  until: v.nullable(whole),
  hunters: v.picklist([0, 1]),
  effort: real,
  firstHalf: v.nullable(v.object({ caught: whole, effort: real, ticks: whole })),
  results: ROUND_RESULTS,
  tempo: v.optional(v.object({ patience: factor, refill: factor })),
  fed: v.array(v.tuple([id, real])),
  creatures: v.optional(
    v.object({ risk: RISK, added: v.pipe(v.array(id), v.maxLength(MAX_PIECES)) }),
  ),
});

const CHECKPOINT = v.object({
  tick: counter,
  commands: counter,
  owedTicks: whole,
  game: v.optional(GAME),
  controls: v.optional(CONTROLS),
  nextPlayerId: id,
  paused: v.boolean(),
  setup: v.object({
    model: text,
    source: v.optional(v.string()),
    params: v.record(text, v.union([real, text])),
    seed: whole,
  }),
  settings: v.object({ limits: v.object({ perPlayer: v.object({}), perArena: v.object({}) }) }),
  scenery: v.pipe(v.array(v.object({ kind: text })), v.maxLength(MAX_SCENARIO_PIECES)),
  members: v.pipe(v.array(MEMBER), v.maxLength(MAX_PLAYERS)),
  bans: v.pipe(v.array(v.object({ id, name: text, key: text })), v.maxLength(MAX_BANS)),
  pieces: v.pipe(v.array(PIECE), v.maxLength(MAX_PIECES)),
  eggs: v.pipe(v.array(id), v.maxLength(MAX_PIECES)),
  rounds: v.object({
    current: v.nullish(v.object({ number: counter, result: v.nullable(text) })),
    restartAt: whole,
  }),
});

function unsound(why: string): InputError {
  return new InputError(`This recording's saved state cannot be used: ${why}.`, "damaged");
}

/** The version that this program has of a recording's model, or undefined if it has none. */
export function ownVersionOf({ model, source }: Header): number | undefined {
  try {
    return modelOf({ model: model.id, source }).version;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Runs something on a stranger's data. Whatever it throws is that data's fault. */
export function guarded<T>(attempt: () => T): T {
  try {
    return attempt();
  } catch (error) {
    throw error instanceof InputError ? error : unsound("it does not run");
  }
}

/** Keeps those named values that `check` does not refuse. */
function acceptable(values: object, check: (one: Record<string, unknown>) => unknown): {
  [name: string]: unknown;
} {
  return Object.fromEntries(
    Object.entries(values).filter(([name, value]) => {
      try {
        return check({ [name]: value });
      } catch {
        return false;
      }
    }),
  );
}

function checkShape(checkpoint: Checkpoint): void {
  const issue = v.safeParse(CHECKPOINT, checkpoint, { abortEarly: true }).issues?.[0];
  if (issue) throw unsound(`its ${quote(v.getDotPath(issue) ?? "")} is malformed`);
  const { members, pieces, eggs, nextPlayerId } = checkpoint;
  const players = new Set(members.map((member) => member.id));
  if (pieces.some(({ owner }) => !players.has(owner))) throw unsound("a piece has no owner");
  const ids = { members: members.map(({ id }) => id), pieces: pieces.map(({ id }) => id), eggs };
  for (const [name, list] of Object.entries(ids)) {
    if (new Set(list).size < list.length) throw unsound(`an id in its "${name}" is used twice`);
  }
  if (members.some((member) => member.id >= nextPlayerId)) {
    throw unsound('its "nextPlayerId" would be used twice');
  }
}

/** Checks every column of its world, and that no piece will enter that under an id in use. */
function checkWorld({ setup, world, pieces, eggs }: Checkpoint): void {
  const simulation = worldOf({ ...resolveSetup(setup), state: world });
  const { "predators.id": predators, "obstacles.id": obstacles } = simulation.snapshot();
  const present = new Set([...predators, ...obstacles]);
  const next = simulation.claimId();
  if (pieces.some(({ id }) => id === 0 || id >= next)) {
    throw unsound('its "pieces" have an id that its "nextPieceId" has not given');
  }
  if (eggs.some((id) => present.has(id))) throw unsound('one of its "eggs" has hatched already');
}

/** Decodes a checkpoint of a world that a server would run. Throws an `InputError` otherwise. */
export function readCheckpoint({ tick, bytes }: SavedState): Checkpoint {
  if (!isPlainMessage(bytes, { ...NESTING, mostValues: MAX_VALUES })) {
    throw unsound("it is malformed");
  }
  const checkpoint = decodeCheckpoint(bytes);
  checkShape(checkpoint);
  if (checkpoint.tick !== tick) throw unsound("it is of another tick");
  const model = modelOf(checkpoint.setup);
  // Another engine version may have had other parameters.
  const params = acceptable(checkpoint.setup.params, (one) => readParams(model.info.params, one));
  checkLive(model, resolveSetup({ ...checkpoint.setup, params }).params);
  // The world of another version is checked as it is restored, and gives way if it does not fit.
  if (isReproducible(checkpoint, model)) checkWorld(checkpoint);
  return checkpoint;
}

/**
 * The state of an arena that was simulated from a stranger's file, with names and settings that
 * this server would have allowed. Its world is left as it is. Throws an `InputError` unless a copy
 * of it runs for a moment, and sends what a page can show.
 */
export function sanitise(arena: Arena): Checkpoint {
  const wild = arena.checkpoint();
  checkShape(wild);
  checkWorld(wild);
  const named = <T extends { id: number; name: string }>(one: T): T => (
    { ...one, name: cleanName(one.name) || generatedName(one.id) }
  );
  const allow = (changes: object) => changeSettings(DEFAULT_SETTINGS, changes);
  const checkpoint: Checkpoint = {
    ...wild,
    settings: allow(acceptable(flatSettings(wild.settings), allow)),
    scenery: wild.scenery.map((piece) => readPiece(arena.model, arena.params, piece)),
    members: wild.members.map((one) => ({ ...named(one), chosen: cleanName(one.chosen ?? "") })),
    bans: wild.bans.map(({ id, name, key }) => named({ id, name, key })),
    pieces: wild.pieces.map((piece) => v.parse(PIECE, piece)),
  };
  const recorder = new FrameRecorder(restoreArena(checkpoint), { id: "", epoch: "" });
  const recorded = [recorder.open(recorder.roster.arena.levels.length - 1)];
  while (recorded.length <= TRIAL_TICKS) recorded.push(recorder.advance());
  if (!recorded.every(({ messages }) => messages.every(isMessage))) {
    throw unsound("no page could show it");
  }
  return checkpoint;
}
