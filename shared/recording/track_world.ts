/** Describes tracks as a recording describes a model and its arena. */
import type { ModelInfo, Space } from "../engine/model.ts";
import type { Style } from "../engine/style.ts";
import type { ArenaInfo } from "../protocol/messages.ts";
import { DEFAULT_SETTINGS, flatSettings } from "../rules/settings.ts";
import { boundsOf, TRACK_MEASURES, type Tracks, unitOf } from "../tracks/mod.ts";

/** Positions are rounded to a power of two that is at most this share of the longest side. */
const GRID_SHARE = 1 / 8192;
/** The room around the tracks, as a share of their longest side. */
const MARGIN = 0.03;
/** A frame shows a sample of more animals than this, so that it stays within its limit in bytes. */
const MOST_SHOWN = 30_000;
const CHANNELS = { prey: [], predators: [], obstacles: [] };
const STYLE: Style = {
  floor: "grid",
  preyShape: "dart",
  predatorShape: "hoik",
  colourBy: "plain",
  colours: {
    backdrop: 0x0b1118,
    floor: 0x16222e,
    prey: 0xf2e8c9,
    predator: 0xff6b4a,
    obstacle: 0x6b7a88,
  },
};

export interface TrackWorld {
  readonly model: ModelInfo;
  readonly arena: ArenaInfo;
  /** The place in the tracks of the world's corner. */
  readonly origin: readonly number[];
}

const powerOfTwoBelow = (value: number): number => 2 ** Math.floor(Math.log2(value));

/** A world in the tracks' own lengths, which starts where they do unless that is far off. */
function spaceOf(tracks: Tracks, stepsPerSecond: number): { space: Space; origin: number[] } {
  const { box, dimensions } = tracks;
  const { min, max } = box === undefined
    ? boundsOf(tracks)
    : { min: [0, 0, 0], max: [box.width, box.height, box.depth ?? 0] };
  const longest = Math.max(...max.map((most, axis) => most - min[axis])) || 1;
  const grid = powerOfTwoBelow(longest * GRID_SHARE);
  const margin = box === undefined ? MARGIN * longest : 0;
  const origin = min.map((least) =>
    least >= 0 && least <= longest / 4 ? 0 : Math.floor((least - margin) / grid) * grid
  );
  const [width, height, depth] = max.map((most, axis) => most + margin - origin[axis]);
  const space = {
    width,
    height,
    depth: dimensions === 3 ? depth : 0,
    periodic: box !== undefined,
    grid,
    maxStep: longest / 4,
    stepTime: 1 / stepsPerSecond,
  };
  return { space, origin };
}

/**
 * @param period The whole ticks in one step.
 * @param spacing The usual distance between neighbours, by which bodies are sized.
 */
export function trackWorld(
  tracks: Tracks,
  stepsPerSecond: number,
  period: number,
  spacing: number | null,
): TrackWorld {
  const { space, origin } = spaceOf(tracks, stepsPerSecond);
  const side = Math.max(space.width, space.height);
  const radius = Math.min(side / 90, Math.max(side / 1000, (spacing ?? side) / 5));
  const { starts } = tracks;
  const fullest = starts.reduce((most, end, at) => Math.max(most, end - (starts[at - 1] ?? 0)), 0);
  let stride = 1;
  while (fullest / stride > MOST_SHOWN) stride *= 2;
  const model: ModelInfo = {
    id: "tracks",
    title: "Tracks",
    summary: "Positions from a file of tracks. No model made them here.",
    credit: "",
    stepsPerSecond,
    dimensions: tracks.dimensions,
    nouns: { prey: ["animal", "animals"], predator: ["predator", "predators"] },
    style: STYLE,
    params: {},
    presets: {},
    metrics: TRACK_MEASURES.map((measure) => {
      const { name, label, help, range } = measure;
      const unit = unitOf(measure, tracks);
      const text = unit === "" ? label : `${label} (${unit})`;
      return { name, label: text, help, live: true, ...range && { range } };
    }),
    channels: CHANNELS,
    rules: { prey: [], predator: [] },
  };
  const arena: ArenaInfo = {
    id: "tracks",
    epoch: "recording",
    model: model.id,
    variant: tracks.layout,
    stepsPerSecond,
    seed: 0,
    params: {},
    paused: false,
    space,
    look: { preyRadius: radius, predatorRadius: 2 * radius, obstacleRadius: radius, margin: 0 },
    limits: DEFAULT_SETTINGS.limits,
    settings: flatSettings(DEFAULT_SETTINGS),
    channels: CHANNELS,
    levels: [
      { side: 2 * powerOfTwoBelow(side), columns: 1, rows: 1, grid: space.grid, period, stride },
    ],
  };
  return { model, arena, origin };
}
