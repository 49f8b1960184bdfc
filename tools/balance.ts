/** Plays bots against each other, and prints the tables of docs/reference/games.md. */
import { parseArgs } from "node:util";
import type { StrategyName } from "../shared/bots/bot.ts";
import { InputError, unknownName } from "../shared/engine/errors.ts";
import type { Model } from "../shared/engine/model.ts";
import { readNumber } from "../shared/engine/params.ts";
import { findModel, MODELS } from "../shared/models/registry.ts";
import { GAME_MODES } from "../shared/rules/game_info.ts";
import { alternating, firstHalf, hunt, matches } from "./balance/contests.ts";
import type { Estimate } from "./balance/intervals.ts";
import { advantage, ranks, REQUIRED, scores } from "./balance/skill.ts";

const USAGE = "deno task balance [hunt|keepers|matches|models]... " +
  "[--seeds N] [--first SEED] [--model NAME]";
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

const TABLES: Record<string, (seeds: Seeds, models: readonly Model[]) => void> = {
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
  models(seeds, models) {
    head("Model", "Game", "Thoughtful", "Random", "Lets go", "Advantage", "Ranks", "Offered");
    for (const { info: { id: model, games } } of models) {
      for (const mode of GAME_MODES) {
        const found = scores({ model, mode }, seeds(0.16));
        const [ratio, ranked] = [
          advantage(found),
          ranks({ model, mode }, seeds().slice(0, 2)),
        ];
        const met = ratio >= REQUIRED.advantage && ranked >= REQUIRED.ranks;
        const offered = games?.unfit?.[mode] === undefined;
        if (offered && !met) Deno.exitCode = 1;
        const cells = [found.thoughtful, found.random, found.idle].map((one) =>
          one ? count(one) : ""
        );
        const verdict = !offered ? "no" : met ? "yes" : "yes, but MISSED";
        row(
          `\`${model}\``,
          mode,
          ...cells,
          Number.isFinite(ratio) ? ratio.toFixed(2) : "∞",
          ranked,
          verdict,
        );
      }
    }
  },
};

function readCall(): { names: string[]; seeds: Seeds; models: readonly Model[] } {
  const { values, positionals } = parseArgs({
    options: { seeds: { type: "string" }, first: { type: "string" }, model: { type: "string" } },
    allowPositionals: true,
  });
  const range = { kind: "integer", max: 1_000_000 } as const;
  const wanted = readNumber("seeds", values.seeds ?? 50, { ...range, min: FEWEST_SEEDS });
  const first = readNumber("first", values.first ?? 1001, { ...range, min: 0 });
  const unknown = positionals.find((name) => !Object.hasOwn(TABLES, name));
  if (unknown !== undefined) throw unknownName("table", unknown, Object.keys(TABLES));
  const seeds: Seeds = (share = 1) =>
    Array.from({ length: Math.max(FEWEST_SEEDS, Math.round(share * wanted)) }, (_, n) => first + n);
  const models = values.model === undefined ? MODELS : [findModel(values.model)];
  return { names: positionals.length > 0 ? positionals : Object.keys(TABLES), seeds, models };
}

try {
  const { names, seeds, models } = readCall();
  for (const name of names) TABLES[name](seeds, models);
} catch (error) {
  const code = (error as { code?: string }).code;
  if (!(error instanceof InputError || code?.startsWith("ERR_PARSE_ARGS"))) throw error;
  console.error(`${(error as Error).message}\nUsage: ${USAGE}`);
  Deno.exitCode = 2;
}
