/** Plays bots against each other, and prints the tables of docs/reference/games.md. */
import { parseArgs } from "node:util";
import { InputError, unknownName } from "../shared/engine/errors.ts";
import { readNumber } from "../shared/engine/params.ts";
import { MODELS } from "../shared/models/registry.ts";
import { alternating, firstHalf, hunt, matches } from "./balance/contests.ts";
import type { Estimate } from "./balance/intervals.ts";
import type { StrategyName } from "./balance/strategies.ts";

const USAGE = "deno task balance [hunt|keepers|matches|models]... [--seeds N] [--first SEED]";
const FEWEST_SEEDS = 5;

/** Some share of the seeds that were asked for. Costly contests take fewer. */
type Seeds = (share?: number) => number[];

const count = ({ value, high }: Estimate) => `${value.toFixed(1)} ± ${(high - value).toFixed(1)}`;

function percent({ value, low, high }: Estimate): string {
  const [share, least, most] = [value, low, high].map((part) => Math.round(100 * part));
  return `${share}% (${least} to ${most})`;
}

function row(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

function head(...cells: string[]): void {
  console.log();
  row(...cells);
  row(...cells.map(() => "---"));
}

const TABLES: Record<string, (seeds: Seeds) => void> = {
  hunt(seeds) {
    head("World", "Players", "Rounds", "Strategy", "Captures each", "Rounds won");
    const crowd = alternating("thoughtful", "random", 30);
    for (
      const contest of [
        { seats: ["thoughtful", "naive", "random"] as const, seeds: seeds() },
        { seats: crowd, seeds: seeds(0.1) },
        { seats: crowd, seeds: seeds(0.1), preset: "classroom" },
      ]
    ) {
      const { seats, seeds: { length }, preset = "default" } = contest;
      for (const [name, { captures, wins }] of Object.entries(hunt(contest))) {
        row(preset, seats.length, length, name, count(captures), percent(wins));
      }
    }
  },
  keepers(seeds) {
    head("Two keepers", "Rounds", "Captures by two thoughtful hunters", "Saves");
    for (const name of ["idle", "random", "thoughtful"] as const) {
      const contest = { seats: alternating("thoughtful", name, 4), seeds: seeds(0.6) };
      const { captures, saves } = firstHalf(contest);
      row(name, contest.seeds.length, count(captures), count(saves));
    }
  },
  matches(seeds) {
    head("Keepers in the second half", "Hunters in it", "Matches", "Keepers win", "Hunters win");
    const pairings: [StrategyName, StrategyName, players: number, share: number][] = [
      ["thoughtful", "random", 4, 0.4],
      ["random", "thoughtful", 4, 0.4],
      ["thoughtful", "thoughtful", 2, 1],
      ["thoughtful", "thoughtful", 3, 1],
      ["thoughtful", "thoughtful", 6, 1],
      ["thoughtful", "thoughtful", 30, 0.4],
    ];
    for (const [first, second, players, share] of pairings) {
      const contest = { seats: alternating(first, second, players), seeds: seeds(share) };
      const { keepers, hunters } = matches(contest);
      const teams = [`${Math.ceil(players / 2)} ${first}`, `${Math.floor(players / 2)} ${second}`];
      row(...teams, contest.seeds.length, percent(keepers), percent(hunters));
    }
  },
  models(seeds) {
    head("Model", "Rounds of 30 s", "Thoughtful", "Random");
    for (const { info: { id: model } } of MODELS) {
      const seats = alternating("thoughtful", "random", 2);
      const contest = { model, seats, seeds: seeds(0.1), roundSeconds: 30 };
      const { thoughtful, random } = hunt(contest);
      row(`\`${model}\``, contest.seeds.length, count(thoughtful.captures), count(random.captures));
    }
  },
};

function readCall(): { names: string[]; seeds: Seeds } {
  const { values, positionals } = parseArgs({
    options: { seeds: { type: "string" }, first: { type: "string" } },
    allowPositionals: true,
  });
  const range = { kind: "integer", max: 1_000_000 } as const;
  const wanted = readNumber("seeds", values.seeds ?? 50, { ...range, min: FEWEST_SEEDS });
  const first = readNumber("first", values.first ?? 1001, { ...range, min: 0 });
  const unknown = positionals.find((name) => !Object.hasOwn(TABLES, name));
  if (unknown !== undefined) throw unknownName("table", unknown, Object.keys(TABLES));
  const seeds: Seeds = (share = 1) =>
    Array.from({ length: Math.max(FEWEST_SEEDS, Math.round(share * wanted)) }, (_, n) => first + n);
  return { names: positionals.length > 0 ? positionals : Object.keys(TABLES), seeds };
}

try {
  const { names, seeds } = readCall();
  for (const name of names) TABLES[name](seeds);
} catch (error) {
  const code = (error as { code?: string }).code;
  if (!(error instanceof InputError || code?.startsWith("ERR_PARSE_ARGS"))) throw error;
  console.error(`${(error as Error).message}\nUsage: ${USAGE}`);
  Deno.exitCode = 2;
}
