import { createHash, randomInt } from "node:crypto";
import { type Lesson, MAX_LESSON_BYTES } from "../../shared/lesson/lesson.ts";
import { readLesson } from "../../shared/lesson/read.ts";
import { SHIPPED_LESSONS } from "../../shared/lesson/shipped/mod.ts";
import { modelOf } from "../../shared/models/registry.ts";
import { MAX_SEED } from "../../shared/models/setup.ts";
import { pack } from "../../shared/protocol/pack.ts";
import { checkLive } from "../../shared/rules/live_limits.ts";
import { MAX_BUNDLE } from "../../shared/runtime/stream/bundling.ts";
import type { ArenaMirror } from "../../shared/runtime/stream/mirror.ts";
import {
  resolveScenario,
  type Scenario,
  type ScenarioRequest,
} from "../../shared/scenario/scenario.ts";
import { matchName } from "../../shared/text/names.ts";
import { DEFAULT_MAX_AGENTS, DEFAULT_MAX_ARENAS } from "../arenas/capacity.ts";
import { MAIN } from "../arenas/labels.ts";
import { isLoopback } from "../http/addresses.ts";
import { announce } from "../log.ts";
import { printable } from "../output.ts";
import { DEFAULT_MAX_DISK_MB, SMALLEST_DISK_MB } from "../store/limits.ts";
import { banner, hostLink } from "./banner.ts";
import type { Command } from "./command.ts";
import { explainListening, GATEWAY_FLAGS, gatewayOptions } from "./gateway_flags.ts";
import { openHostPage } from "./host_page.ts";
import { readInput } from "./input_file.ts";
import { LOG_FLAGS, setUpLog } from "./log_flags.ts";
import { NATS_FLAGS, natsOptions } from "./nats_flags.ts";
import { interrupted } from "./signals.ts";
import { scenarioRequest, threadCount, WORLD_FLAGS } from "./world_flags.ts";

const DEFAULT_DATA = "hoik-data";
const ARENA_FLAGS = ["scenario", "model", "preset", "set", "seed"];

/**
 * Stands for what the flags ask for, however they are ordered or spelt. What they leave open is
 * left out, so that neither a random seed nor an upgrade's new default makes them other flags.
 */
function launchOf(request: ScenarioRequest, scenario: Scenario): string {
  const named = (asked: object = {}, values: object) =>
    Object.entries(values).filter(([name]) => name in asked).sort(([a], [b]) => a < b ? -1 : 1);
  return createHash("sha256").update(pack([
    scenario.source ?? scenario.model,
    request.preset ?? null,
    request.seed === undefined ? null : scenario.seed,
    named(request.params, scenario.params),
    named(request.settings, scenario.settings),
    scenario.pieces,
    scenario.state ?? null,
  ])).digest("base64url");
}

/** A word with a dot or a slash is a file. */
function lessonOf(word: string | undefined): Lesson | undefined {
  if (word === undefined) return undefined;
  if (/[./\\]/.test(word)) return readInput(word, MAX_LESSON_BYTES, readLesson);
  return SHIPPED_LESSONS.get(matchName("lesson", word, [...SHIPPED_LESSONS.keys()]));
}

function describeWorld({ info: { model, variant, seed }, roster }: ArenaMirror): string {
  return printable(`${roster.file?.info.title ?? model} (${variant}), seed ${seed}`);
}

export const serveCommand: Command = {
  name: "serve",
  summary: "Host arenas that people can watch and play in a browser.",
  flags: {
    ...GATEWAY_FLAGS,
    data: { value: "DIR", help: `The folder that keeps everything. Default: ${DEFAULT_DATA}.` },
    "no-open": { help: "Do not open the host's page in a browser, as it does at a terminal." },
    ...WORLD_FLAGS,
    seed: { value: "N", help: "The random seed. Default: a new one for each new arena." },
    lesson: {
      value: "NAME|FILE",
      help: `Give a lesson: ${[...SHIPPED_LESSONS.keys()].join(", ")}, or a file.`,
    },
    "max-arenas": { value: "N", help: `The most arenas. Default: ${DEFAULT_MAX_ARENAS}.` },
    "max-agents": {
      value: "N",
      help: `The most agents in all arenas together. Default: ${DEFAULT_MAX_AGENTS}.`,
    },
    "max-disk": {
      value: "MB",
      help: `The cap on the data folder, in megabytes. Default: ${DEFAULT_MAX_DISK_MB}.`,
    },
    bundle: { value: "N", help: "Ticks in each message to spectators. Default: by their number." },
    ...NATS_FLAGS,
    ...LOG_FLAGS,
  },
  examples: [
    "hoik serve --host 0.0.0.0",
    "hoik serve --host 0.0.0.0 --preset classroom",
    "hoik serve --lesson why-flock",
    "hoik serve --scenario arena.json",
    "hoik serve --port 9000 --set prey=300 --set predators=0",
  ],
  async run(given) {
    setUpLog(given);
    const request = scenarioRequest(given);
    const setup = resolveScenario({ ...request, seed: request.seed ?? randomInt(MAX_SEED) });
    checkLive(modelOf(setup), setup.params);
    const data = given.text("data") ?? DEFAULT_DATA;
    const options = {
      setup,
      data,
      lesson: lessonOf(given.text("lesson")),
      launch: ARENA_FLAGS.some((name) => given.has(name)) ? launchOf(request, setup) : null,
      threads: threadCount(given),
      bundle: given.integer("bundle", 1, MAX_BUNDLE),
      maxArenas: given.integer("max-arenas", 1, 10_000),
      maxAgents: given.integer("max-agents", 1, 1e9),
      maxDisk: given.integer("max-disk", SMALLEST_DISK_MB, 1e9),
      nats: natsOptions(given),
      ...gatewayOptions(given, data),
    };
    const stop = interrupted();
    // Loaded here, so that the other commands start without the HTTP stack.
    const { startServer } = await import("../server.ts");
    const server = await startServer(options).catch((error) => {
      // A disk that takes nothing is no fault of the call.
      if (error.reason === "storage") throw new Error(error.message);
      throw explainListening(error, options);
    });
    const mirror = server.main && server.arenas.get(MAIN)!.mirror;
    const text = banner({
      world: mirror ? describeWorld(mirror) : "the main arena is still loading",
      resumedAt: server.main?.resumed ? mirror?.tick : undefined,
      retired: server.main?.retired,
      url: server.url,
      addresses: server.addresses(),
      loopback: isLoopback(options.host),
      token: options.token,
      opening: openHostPage(hostLink(server.url, options.token), data),
      colour: Deno.stdout.isTerminal() && !Deno.noColor,
    });
    announce(text, { url: server.url }, "Hoik Arena is running.");
    await stop;
    await server.close();
    announce("Stopped.");
  },
};
