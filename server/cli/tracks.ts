import { basename, resolve } from "node:path";
import { InputError } from "../../shared/engine/errors.ts";
import { readNumber } from "../../shared/engine/params.ts";
import { RECORDING_EXTENSION } from "../../shared/recording/format.ts";
import { recordTracks } from "../../shared/recording/from_tracks.ts";
import { openRecording } from "../../shared/recording/reader.ts";
import { NOT_SIMULATED } from "../../shared/recording/records.ts";
import { measureTracks, TRACK_MEASURES, type Tracks, unitOf } from "../../shared/tracks/mod.ts";
import { isSystemError, systemCause } from "../disk.ts";
import { columns, print, printable } from "../output.ts";
import type { Command, ParsedArgs } from "./command.ts";
import { loadTracks, TRACK_FLAGS } from "./track_flags.ts";

function open(given: ParsedArgs, verb: string): Tracks {
  if (!given.argument) throw new InputError(`Name a file of tracks: hoik tracks ${verb} FILE.`);
  return loadTracks([given.argument, ...given.more], given);
}

const short = (value: number): string => String(Number(value.toPrecision(4)));
const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
const countPredators = ({ animals }: Tracks): number =>
  animals.filter(({ kind }) => kind === "predator").length;

/** The share of all animals in all frames that have no position. */
function missingShare({ x, animals, frames }: Tracks): number {
  return 1 - x.length / (animals.length * frames);
}

/** What was read, in lines. */
function describe(tracks: Tracks): string[] {
  const { layout, dimensions, animals, frames, times, interval, timeUnit, notes } = tracks;
  const predators = countPredators(tracks);
  const facts = [
    counted(animals.length - predators, "animal"),
    predators > 0 && counted(predators, "predator"),
    counted(frames, "frame"),
    timeUnit === "s" && frames > 1 &&
    `${short(times[frames - 1])} s at ${short(1 / interval)} frames a second`,
    `${Number((100 * missingShare(tracks)).toFixed(1))}% of positions missing`,
  ];
  return [`Read as ${layout}, in ${dimensions}-D: ${facts.filter(Boolean).join(", ")}.`, ...notes]
    .map(printable);
}

const measure: Command = {
  name: "tracks measure",
  summary: "Measure the tracks of real animals, as a model's run is measured.",
  argument: "FILE...",
  flags: {
    ...TRACK_FLAGS,
    "group-distance": { value: "N", help: "Animals this near are in one group, after --scale." },
    json: { help: "Print one JSON object: animals, frames, measures and more." },
  },
  examples: [
    "hoik tracks measure school.csv --fps 25 --scale 0.1",
    "hoik tracks measure data/video_id*.csv --json",
    "hoik tracks measure plain.txt --frame 1 --x 2,5,... --y 3,6,... --z 4,7,...",
  ],
  run(given) {
    const distance = given.text("group-distance");
    const groupDistance = distance === undefined
      ? undefined
      : readNumber("--group-distance", distance, { kind: "number", min: 0, max: 1e12 });
    const tracks = open(given, "measure");
    const { distributions, ...result } = measureTracks(tracks, undefined, { groupDistance });
    const { layout, dimensions, timeUnit, lengthUnit, notes } = tracks;
    if (given.has("json")) {
      const more = { predators: countPredators(tracks), missing: missingShare(tracks) };
      const facts = { layout, dimensions, timeUnit, lengthUnit, notes };
      return print(JSON.stringify({ ...result, ...more, ...facts, distributions }));
    }
    const rows = TRACK_MEASURES.map((spec) => {
      const value = result.measures[spec.name];
      return [spec.name, value === null ? "none" : short(value), unitOf(spec, tracks), spec.help];
    });
    const lines = [
      ...describe(tracks),
      timeUnit === "frame" &&
      "The file has no times, so speeds are per frame. --fps gives seconds.",
      lengthUnit === null &&
      `Lengths are in the file's own units${given.has("scale") ? ", times --scale" : ""}.`,
      countPredators(tracks) > 0 && "Predators are not measured.",
    ];
    print(`${lines.filter(Boolean).join("\n")}\n\n${columns(rows)}`);
  },
};

const importTracks: Command = {
  name: "tracks import",
  summary: "Make a recording of tracks, which plays in the page.",
  argument: "FILE...",
  flags: {
    out: { value: `FILE${RECORDING_EXTENSION}`, help: "Where to write the recording." },
    title: { value: "TEXT", help: "Its title. Default: the file's name." },
    ...TRACK_FLAGS,
  },
  examples: ["hoik tracks import school.csv --fps 25 --out school.hoik"],
  run(given) {
    const out = given.text("out");
    if (!out?.toLowerCase().endsWith(RECORDING_EXTENSION)) {
      throw new InputError(`Name the recording to write with --out FILE${RECORDING_EXTENSION}.`);
    }
    const tracks = open(given, "import");
    const title = given.text("title") ?? basename(resolve(given.argument!));
    const bytes = recordTracks(tracks, { title, createdAt: Date.now() });
    try {
      Deno.writeFileSync(out, bytes);
    } catch (error) {
      if (!isSystemError(error)) throw error;
      throw new InputError(`Cannot write ${out}: ${systemCause(error)}.`);
    }
    print([
      ...describe(tracks),
      openRecording(bytes).header.detail,
      `Wrote ${printable(out)}. It plays, but cannot be verified or forked: ${NOT_SIMULATED}.`,
    ].join("\n"));
  },
};

export const tracksCommands = {
  name: "tracks",
  summary: "Measure the tracks of real animals, or make a recording of them.",
  commands: [measure, importTracks],
};
