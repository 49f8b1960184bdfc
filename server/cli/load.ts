import { InputError, quote } from "../../shared/engine/errors.ts";
import { isLoopback } from "../http/addresses.ts";
import type { LoadPlan, LoadReport } from "../load/report.ts";
import { columns, print } from "../output.ts";
import { type Command, type ParsedArgs, readUrl } from "./command.ts";

const DEFAULT_URL = "http://127.0.0.1:8080/";
const DEFAULT_SPECTATORS = 500;
const DEFAULT_SECONDS = 20;
/** Below the server's own limit, and the ports that one address has on any system. */
const MAX_SPECTATORS = 15_000;
const MAX_SECONDS = 3600;
const MAX_RAMP = 60;
const MAX_VIEWS = 32;
const JOINS_PER_SECOND = 500;

function readPlan(given: ParsedArgs): LoadPlan {
  const spectators = given.integer("spectators", 1, MAX_SPECTATORS) ?? DEFAULT_SPECTATORS;
  return {
    arena: given.text("arena") ?? "main",
    spectators,
    stalled: given.integer("stalled", 0, spectators - 1) ?? 0,
    ramp: given.integer("ramp", 0, MAX_RAMP) ?? Math.round(spectators / JOINS_PER_SECOND),
    seconds: given.integer("seconds", 1, MAX_SECONDS) ?? DEFAULT_SECONDS,
    views: given.integer("views", 0, MAX_VIEWS) ?? 0,
  };
}

function describe({ server, healthy, states, generatorCores }: LoadReport): string {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const { memoryBytes, cores } = server;
  const memory = [0, 0.25, 0.5, 0.75, 1]
    .map((part) => Math.round(memoryBytes[Math.round(part * (memoryBytes.length - 1))] / 1e6));
  const [median, p99, max] = Object.values(healthy.joinMs).map((ms) => `${Math.round(ms)} ms`);
  const ending = healthy.ending === null ? "" : ` (${healthy.ending})`;
  const ticks = [
    ["Ticks a second", server.ticksPerSecond.toFixed(1)],
    [
      "Ticks on time",
      `${percent(server.onTime)}; while joining, ${percent(server.onTimeWhileJoining)}`,
    ],
  ];
  return columns([
    ...server.ticksPerSecond > 0 ? ticks : [["Ticks", "none in this process, as on a relay"]],
    [
      "Server CPU",
      `${cores.toFixed(2)} cores, ${
        server.cpuMsPerSpectatorSecond.toFixed(3)
      } ms per spectator-second`,
    ],
    ["Server memory", `${memory.join(", ")} MB, from start to end`],
    ["Skipped readers", String(server.skippedReaders)],
    ["Time to join", `median ${median}, 99th percentile ${p99}, longest ${max}`],
    ["Most to one client", `${healthy.peakBytesPerSecond} bytes in a second`],
    [
      "Healthy clients",
      `${healthy.count}, of which ${healthy.neverJoined} never joined, ${healthy.dropped} were dropped${ending} and ${healthy.behind} fell behind`,
    ],
    [
      "Decoded state",
      `${healthy.wrong} clients disagreed with the rest; ${states.differed} of ${states.compared} frames differed from the server's state`,
    ],
    ["This program's CPU", `${generatorCores.toFixed(2)} cores`],
  ]);
}

export const loadCommand: Command = {
  name: "load",
  summary: "Put a crowd of spectators on a server on this computer, to see what it can carry.",
  argument: "URL",
  flags: {
    spectators: {
      value: "N",
      help: `How many, up to ${MAX_SPECTATORS}. Default: ${DEFAULT_SPECTATORS}.`,
    },
    stalled: { value: "N", help: "How many of them stop reading. Default: 0." },
    seconds: {
      value: "N",
      help: `How long they stay, up to ${MAX_SECONDS}. Default: ${DEFAULT_SECONDS}.`,
    },
    ramp: {
      value: "N",
      help: `Seconds to join over, up to ${MAX_RAMP}. Default: ${JOINS_PER_SECOND} join a second.`,
    },
    views: {
      value: "N",
      help: `Scatter them over up to ${MAX_VIEWS} views. Default: the whole arena.`,
    },
    arena: { value: "ID", help: "The arena to watch. Default: main." },
    json: { help: "Print the report as one JSON object." },
  },
  examples: [
    "hoik load --spectators 5000 --stalled 100 --seconds 120",
    "hoik load http://127.0.0.1:9000 --views 8 --json",
  ],
  async run(given) {
    const page = readUrl("the address", given.argument ?? DEFAULT_URL);
    if (!isLoopback(page.hostname)) {
      throw new InputError(
        `Cannot load ${quote(page.hostname)}: expected this computer, as in ${DEFAULT_URL}. ` +
          `Run "hoik load" where the server runs.`,
      );
    }
    const plan = readPlan(given);
    const json = given.has("json");
    if (!json) {
      print(
        `${plan.spectators} spectators join ${page} over ${plan.ramp} s, and stay ${plan.seconds} s.\n`,
      );
    }
    // Loaded here, so that the other commands start without the WebSocket library.
    const { runLoad } = await import("../load/run.ts");
    const report = await runLoad(page, plan);
    print(json ? JSON.stringify(report) : describe(report));
    if (report.healthy.neverJoined > 0) {
      throw new Error('Some spectators could not join. The server may need a higher "ulimit -n".');
    }
    if (!report.ok) throw new Error("Not every healthy spectator was served correctly.");
  },
};
