import { InputError, quote } from "../../shared/engine/errors.ts";
import { MAX_PLAYERS } from "../../shared/rules/limits.ts";
import { GATEWAY_LIMITS } from "../access/limits.ts";
import { isLoopback } from "../http/addresses.ts";
import { faultOf, verdictOf } from "../load/advice.ts";
import type { Health, LoadPlan, LoadReport, Spread } from "../load/report.ts";
import { PLACE_EVERY, PROMPT_MS } from "../load/report.ts";
import { columns, print } from "../output.ts";
import { type Command, type ParsedArgs, readUrl } from "./command.ts";
import { ENDING_SIGNALS } from "./signals.ts";

const DEFAULT_URL = "http://127.0.0.1:8080/";
const DEFAULT_SPECTATORS = 500;
const DEFAULT_SECONDS = 20;
/** Below the server's own limit, and the ports that one address has on any system. */
const MAX_SPECTATORS = 15_000;
const MAX_SECONDS = 3600;
const MAX_RAMP = 600;
const MAX_VIEWS = 32;
const JOINS_PER_SECOND = 500;

function readPlan(given: ParsedArgs): LoadPlan {
  const players = given.integer("players", 1, MAX_PLAYERS) ?? 0;
  const spectators = given.integer("spectators", players > 0 ? 0 : 1, MAX_SPECTATORS) ??
    (players > 0 ? 0 : DEFAULT_SPECTATORS);
  const needs = {
    steering: players,
    "place-every": players,
    stalled: spectators,
    views: spectators,
  };
  for (const [flag, count] of Object.entries(needs)) {
    if (count > 0 || Number(given.text(flag) ?? 0) === 0) continue;
    throw new InputError(`"--${flag}" needs "--${players > 0 ? "spectators" : "players"}".`);
  }
  const steering = given.integer("steering", 0, players) ?? Math.floor(players / 4);
  const placeEvery = given.integer("place-every", 1, MAX_SECONDS) ?? PLACE_EVERY;
  const ramp = Math.max(spectators / JOINS_PER_SECOND, players / GATEWAY_LIMITS.joinRate);
  return {
    arena: given.text("arena") ?? "main",
    spectators,
    ...players > 0 && { players, steering, placeEvery },
    stalled: given.integer("stalled", 0, Math.max(0, spectators - 1)) ?? 0,
    ramp: given.integer("ramp", 0, MAX_RAMP) ?? Math.round(ramp),
    seconds: given.integer("seconds", 1, MAX_SECONDS) ?? DEFAULT_SECONDS,
    views: given.integer("views", 0, MAX_VIEWS) ?? 0,
  };
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

function times({ median, p99, max }: Spread): string {
  if (Number.isNaN(median)) return "none";
  const [middle, high, longest] = [median, p99, max].map((ms) => `${Math.round(ms)} ms`);
  return `median ${middle}, 99th percentile ${high}, longest ${longest}`;
}

function fate({ count, neverJoined, dropped, ending, behind }: Health): string {
  const why = ending === null ? "" : `. The first reason: ${ending}`;
  return `${count}, of which ${neverJoined} never joined, ${dropped} were dropped and ` +
    `${behind} fell behind${why}`;
}

function spectatorRows({ healthy, states }: LoadReport): string[][] {
  if (healthy.count === 0) return [];
  return [
    ["Time to join", times(healthy.joinMs)],
    ["Most to one client", `${healthy.peakBytesPerSecond} bytes in a second`],
    ["Healthy clients", fate(healthy)],
    [
      "Decoded state",
      `${healthy.wrong} clients disagreed with the rest; ${states.differed} of ${states.compared} frames differed from the server's state`,
    ],
  ];
}

function playerRows({ players }: LoadReport): string[][] {
  if (players === undefined) return [];
  const { placements, refusals, prompt, answerMs, bytesPerSecond: { median, max } } = players;
  const refused = Object.entries(refusals).map(([reason, count]) => `${count} (${reason})`);
  const answers = `${percent(prompt)} within ${PROMPT_MS} ms; ${times(answerMs)}`;
  return [
    ["Players", fate(players)],
    ...players.wrong > 0 ? [["Damaged frames", `to ${players.wrong} players`]] : [],
    ["Time to a seat", times(players.joinMs)],
    ["Placements", `${placements}; refused: ${refused.join(", ") || "none"}`],
    ...placements > 0 ? [["Answers", answers]] : [],
    ["To one player", `median ${Math.round(median)} bytes a second, most ${Math.round(max)}`],
  ];
}

function describe(report: LoadReport): string {
  const { plan, server, generatorCores } = report;
  const { memoryBytes, cores } = server;
  const memory = [0, 0.25, 0.5, 0.75, 1]
    .map((part) => Math.round(memoryBytes[Math.round(part * (memoryBytes.length - 1))] / 1e6));
  const each = (1000 * cores) / (plan.spectators + (plan.players ?? 0));
  const client = !plan.players ? "spectator" : plan.spectators > 0 ? "client" : "player";
  const ticks = [
    ["Ticks a second", server.ticksPerSecond.toFixed(1)],
    [
      "Ticks on time",
      `${percent(server.onTime)}; while joining, ${percent(server.onTimeWhileJoining)}`,
    ],
  ];
  return columns([
    ...server.ticksPerSecond > 0 ? ticks : [["Ticks", "none seen"]],
    ["Server CPU", `${cores.toFixed(2)} cores, ${each.toFixed(3)} ms per ${client}-second`],
    ["Server memory", `${memory.join(", ")} MB, from start to end`],
    ["Skipped readers", String(server.skippedReaders)],
    ...spectatorRows(report),
    ...playerRows(report),
    ["This program's CPU", `${generatorCores.toFixed(2)} cores`],
  ]);
}

export const loadCommand: Command = {
  name: "load",
  summary: "Put a crowd on a server on this computer, to see what it can carry.",
  argument: "URL",
  flags: {
    spectators: {
      value: "N",
      help:
        `How many, up to ${MAX_SPECTATORS}. Default: ${DEFAULT_SPECTATORS}, or none with players.`,
    },
    stalled: { value: "N", help: "How many of them stop reading. Default: 0." },
    players: {
      value: "N",
      help: `Players, up to ${MAX_PLAYERS}, each with a view. They take real seats, and score.`,
    },
    steering: { value: "N", help: "How many of the players steer. Default: a quarter." },
    "place-every": {
      value: "SECONDS",
      help: `The time between one player's placements. Default: ${PLACE_EVERY}.`,
    },
    seconds: {
      value: "N",
      help: `How long they stay, up to ${MAX_SECONDS}. Default: ${DEFAULT_SECONDS}.`,
    },
    ramp: {
      value: "N",
      help: `Seconds to join over, up to ${MAX_RAMP}. Default: ${JOINS_PER_SECOND} spectators or ` +
        `${GATEWAY_LIMITS.joinRate} players a second.`,
    },
    views: {
      value: "N",
      help: `Scatter them over up to ${MAX_VIEWS} views. Default: the whole arena.`,
    },
    arena: {
      value: "ID",
      help: "The arena. Unless it is public, set HOIK_HOST_TOKEN. Default: main.",
    },
    json: { help: "Print the report as one JSON object." },
  },
  examples: [
    "hoik load --spectators 5000 --stalled 100 --seconds 120",
    "hoik load --players 2000 --steering 500",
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
      const crowd = Object.entries({ players: plan.players, spectators: plan.spectators })
        .flatMap(([role, count]) => count ? [`${count} ${role}`] : []).join(" and ");
      print(
        `${crowd} join ${page} over ${plan.ramp} s, and stay ${plan.seconds} s.\n`,
      );
    }
    // Loaded here, so that the other commands start without the WebSocket library.
    const { runLoad } = await import("../load/run.ts");
    const stop = new AbortController();
    for (const signal of ENDING_SIGNALS) {
      // A second signal ends the process at once.
      const listener = () => stop.signal.aborted ? Deno.exit(1) : stop.abort();
      Deno.addSignalListener(signal, listener);
    }
    const token = Deno.env.get("HOIK_HOST_TOKEN")?.trim();
    const report = await runLoad(page, plan, { token, signal: stop.signal });
    print(json ? JSON.stringify(report) : describe(report));
    if (stop.signal.aborted) {
      throw new Error(`Stopped early. The report is of ${report.server.memoryBytes.length - 1} s.`);
    }
    const fault = faultOf(report);
    if (fault !== null) throw new Error(fault);
    if (!json) print(`\n${verdictOf(report)}`);
  },
};
