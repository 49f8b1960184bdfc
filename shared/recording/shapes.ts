/**
 * The shapes that a stranger's records must have before anything is decoded or drawn from them.
 * Fields that are not named here are let through, as on the wire.
 */
import * as v from "valibot";
import { LAYERS } from "../engine/model.ts";
import { PLACES } from "../rules/game_info.ts";
import { SIDE_NAMES } from "../rules/sides.ts";
import {
  HASH_BYTES,
  type Header,
  MAX_FRAME_BYTES,
  MAX_TITLE_LENGTH,
  type Message,
  type Reel,
} from "./records.ts";

const MAX_TILES = 2 ** 16;
const MAX_CHANNELS = 16;
const MAX_METRICS = 64;

const real = v.pipe(v.number(), v.finite());
const size = v.pipe(real, v.minValue(0), v.maxValue(1e9));
const positive = v.pipe(size, v.minValue(1e-9));
const whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const count = v.pipe(whole, v.minValue(1));
const text = v.pipe(v.string(), v.maxLength(4096));
const ids = v.array(whole);
const pieceKinds = ["predator", "obstacle"];

function list<S extends v.GenericSchema>(item: S, most: number): v.GenericSchema {
  return v.pipe(v.array(item), v.maxLength(most));
}

function each(names: readonly string[], schema: v.GenericSchema): v.ObjectEntries {
  return Object.fromEntries(names.map((name) => [name, schema]));
}

/** A channel's name becomes a key of a plain object, and a column's heading. */
const fieldName = v.pipe(v.string(), v.regex(/^\p{L}[\p{L}\p{M}\w]{0,63}$/u));
const CHANNELS = v.object(
  each(LAYERS, list(v.object({ name: fieldName, step: positive }), MAX_CHANNELS)),
);

const MODEL = v.object({
  ...each(["id", "title", "summary", "credit"], text),
  stepsPerSecond: positive,
  dimensions: v.picklist([2, 3]),
  nouns: v.object(each(["prey", "predator"], v.tuple([text, text]))),
  style: v.object({
    ...each(["floor", "preyShape", "predatorShape", "colourBy"], text),
    ...each(
      ["groups", "predatorGroups"],
      v.optional(list(v.object({ name: text, colour: whole }), 256)),
    ),
    colours: v.object(each(["backdrop", "floor", "prey", "predator", "obstacle"], whole)),
  }),
  params: v.record(text, v.object({ kind: text, help: text })),
  presets: v.record(text, v.object({ help: text })),
  metrics: list(
    v.object({ name: fieldName, label: text, help: text, live: v.boolean() }),
    MAX_METRICS,
  ),
  channels: CHANNELS,
  rules: v.object(each(["prey", "predator"], v.array(v.object({ name: text, label: text })))),
});

const FILE = v.object({ source: v.string(), info: MODEL });

const TRACKS = v.object({
  layout: text,
  ...each(["animals", "frames"], whole),
  timeUnit: v.picklist(["s", "frame"]),
  lengthUnit: v.nullable(text),
  pace: v.pipe(real, v.gtValue(0)),
  origin: v.tuple([real, real, real]),
  measures: v.record(text, v.nullable(real)),
  notes: list(text, 100),
});

const HEADER = v.object({
  title: v.pipe(v.string(), v.maxLength(MAX_TITLE_LENGTH)),
  createdAt: v.pipe(whole, v.maxValue(8.64e15)),
  engine: whole,
  model: MODEL,
  source: v.optional(v.string()),
  tracks: v.optional(TRACKS),
  from: whole,
  to: whole,
  level: whole,
  detail: text,
});

const LEVEL = v.pipe(
  v.object({
    side: positive,
    columns: count,
    rows: count,
    grid: positive,
    period: count,
    stride: count,
  }),
  v.check(({ columns, rows }) => columns * rows <= MAX_TILES),
);

export const RISK: v.GenericSchema = v.object(
  each(PLACES, v.object({ seconds: size, caught: whole })),
);

export const ROUND_RESULTS: v.GenericSchema = list(
  v.object({
    ...each(["number", "from", "to", "caught"], whole),
    places: v.array(v.object({ player: whole, score: real })),
    winners: ids,
    summary: text,
    risk: v.optional(RISK),
    sides: v.optional(list(whole, SIDE_NAMES.length)),
  }),
  100,
);

const GAME = v.object({
  mode: text,
  phase: text,
  round: whole,
  since: whole,
  until: v.nullable(whole),
  energy: v.object({ capacity: size, refill: size, cost: v.object(each(pieceKinds, size)) }),
  match: v.optional(v.object({ hunters: v.picklist([0, 1]), boost: v.object({}) })),
  results: ROUND_RESULTS,
});

const ARENA = v.object({
  ...each(["id", "epoch", "model", "variant"], text),
  stepsPerSecond: positive,
  seed: real,
  params: v.record(text, v.union([real, text])),
  paused: v.boolean(),
  space: v.object({
    ...each(["width", "height", "grid"], positive),
    ...each(["depth", "maxStep", "stepTime"], size),
    periodic: v.boolean(),
  }),
  look: v.object(each(["preyRadius", "predatorRadius", "obstacleRadius", "margin"], size)),
  limits: v.object({}),
  settings: v.object({}),
  game: v.optional(GAME),
  channels: CHANNELS,
  levels: list(LEVEL, 64),
  round: v.optional(v.object({ number: whole, result: v.nullable(text) })),
});

const PLAYERS = list(
  v.object({ id: whole, name: text, colour: whole, online: v.boolean(), score: real }),
  20_000,
);
const PIECES = v.array(v.object({
  ...each(["id", "owner", "activeAt"], whole),
  kind: v.picklist(pieceKinds),
  x: real,
  y: real,
}));

const CONTROL = v.variant("type", [
  v.object({
    type: v.literal("sync"),
    arena: ARENA,
    tick: whole,
    players: PLAYERS,
    pieces: PIECES,
    spectators: whole,
    pace: size,
  }),
  v.object({
    type: v.literal("update"),
    arena: v.optional(ARENA),
    file: v.optional(FILE),
    players: v.optional(PLAYERS),
    pieces: v.optional(PIECES),
    removedPlayers: v.optional(ids),
    removedPieces: v.optional(ids),
    spectators: v.optional(whole),
    pace: v.optional(size),
  }),
  v.object({
    type: v.literal("metrics"),
    tick: whole,
    values: v.record(text, v.nullable(v.union([v.number(), v.nan()]))),
  }),
]);

const bytes = v.instance(Uint8Array);
const FRAME = v.tuple([whole, v.pipe(bytes, v.check(({ length }) => length <= MAX_FRAME_BYTES))]);

const MESSAGE = v.lazy((value) => Array.isArray(value) ? FRAME : CONTROL);

const REEL = v.object({
  tick: whole,
  messages: v.array(v.tuple([whole, MESSAGE])),
  // A command is looked into only when it is simulated, so playing needs no knowledge of it.
  commands: v.array(v.object({ tick: whole, command: v.object({ type: text }) })),
  marks: v.array(v.object({
    tick: whole,
    kind: v.picklist([...pieceKinds, "capture"]),
    player: v.nullable(whole),
    name: v.nullable(text),
    x: real,
    y: real,
    count,
  })),
  hashes: v.pipe(bytes, v.check(({ length }) => length % HASH_BYTES === 0)),
});

export function isHeader(value: unknown): value is Header {
  return v.is(HEADER, value) && value.from <= value.to;
}

export function isReel(value: unknown): value is Reel {
  return v.is(REEL, value);
}

export function isMessage(value: unknown): value is Message {
  return v.is(MESSAGE, value);
}
