import assert from "node:assert/strict";
import { MODELS } from "../../shared/models/registry.ts";
import { GAME_MODES } from "../../shared/rules/game_info.ts";
import { alternating, firstHalf, hunt, matches } from "../../tools/balance/contests.ts";
import { meanOf, shareOf } from "../../tools/balance/intervals.ts";
import { advantage, ranks, REQUIRED, scores } from "../../tools/balance/skill.ts";
import { Table } from "../../tools/balance/table.ts";
import { open } from "../shared/arena/game/staging.ts";
import { FULL } from "../support/sample.ts";

/** Apart from those on which the game was tuned, and from those of the figures in the docs. */
const seeds = (sample, full) => Array.from({ length: FULL ? full : sample }, (_, n) => 5001 + n);
const roundSeconds = FULL ? 90 : 45;

Deno.test("the intervals agree with the tables of Student's t and with Wilson's formula", () => {
  // t is 2.262 at nine degrees of freedom, and these have a standard error of 1/3.
  const { value, high } = meanOf([0, 2, 0, 2, 0, 2, 0, 2, 0, 2]);
  assert.deepEqual([value, (high - value).toFixed(2)], [1, "0.75"]);
  const none = shareOf(Array(10).fill(false));
  assert.deepEqual([none.low.toFixed(3), none.high.toFixed(3)], ["0.000", "0.278"]);
});

Deno.test("a bot sends only placements, at most two a second", () => {
  const { arena } = open("hunt", {}, {});
  const table = new Table(arena, ["thoughtful"]);
  const ticks = [];
  const apply = arena.apply.bind(arena);
  arena.apply = (command) => {
    assert.equal(command.type, "place");
    ticks.push(arena.tick);
    return apply(command);
  };
  table.playRound();
  assert.ok(ticks.length > 3 && ticks.slice(1).every((tick, at) => tick - ticks[at] >= 30));
});

Deno.test("in a hunt, thought catches far more than random or naive taps, and mostly wins", () => {
  const seats = ["thoughtful", "naive", "random"];
  const { thoughtful, naive, random } = hunt({ seats, seeds: seeds(24, 50), roundSeconds });
  assert.ok(thoughtful.captures.low > Math.max(naive.captures.high, random.captures.high));
  assert.ok(thoughtful.captures.value > 1.75 * random.captures.value);
  assert.ok(thoughtful.wins.value >= 0.75);
});

Deno.test("thoughtful keepers save prey, and stop more predators than random ones", () => {
  const [idle, random, thoughtful] = ["idle", "random", "thoughtful"].map((name) =>
    firstHalf({ seats: alternating("thoughtful", name, 4), seeds: seeds(5, 30), roundSeconds })
  );
  assert.ok(thoughtful.captures.value < 0.8 * idle.captures.value);
  assert.ok(thoughtful.saves.low > random.saves.high);
});

Deno.test("the thoughtful team beats the random one, whichever hunts first", () => {
  const play = (first, second) =>
    matches({ seats: alternating(first, second, 4), seeds: seeds(3, 20), roundSeconds });
  assert.ok(play("thoughtful", "random").keepers.value > 0.75);
  assert.ok(play("random", "thoughtful").hunters.value > 0.75);
});

Deno.test("between equals, both the keepers and the hunters win matches, even two against one", () => {
  const seats = alternating("thoughtful", "thoughtful", 3);
  const { keepers, hunters } = matches({ seats, seeds: seeds(10, 50), roundSeconds });
  assert.ok(Math.min(keepers.value, hunters.value) >= 0.2, `${keepers.value}, ${hunters.value}`);
});

Deno.test("thirty hunters in the classroom each find as much as three in the default world", () => {
  const timing = { seeds: seeds(1, 5), roundSeconds: FULL ? 90 : 20 };
  const few = hunt({ ...timing, seats: alternating("thoughtful", "random", 3) });
  const seats = alternating("thoughtful", "random", 30);
  const { thoughtful, random } = hunt({ ...timing, seats, preset: "classroom" });
  assert.ok(thoughtful.captures.value > few.thoughtful.captures.value);
  assert.ok(thoughtful.captures.value > 2 * random.captures.value);
});

const PAIRINGS = MODELS.flatMap(({ info: { id: model, games } }) =>
  GAME_MODES.map((mode) => ({ model, mode, offered: games?.unfit?.[mode] === undefined }))
);

Deno.test("the games that are offered are those that pass in the docs' table, which is fresh", () => {
  const page = Deno.readTextFileSync(new URL("../../docs/reference/games.md", import.meta.url));
  const rows = page.split("\n").map((line) =>
    line.split("|").slice(1, -1).map((cell) => cell.trim())
  );
  const figures = ({ model, mode }) =>
    rows.find((row) => row.length === 8 && row[0] === `\`${model}\`` && row[1] === mode).slice(5);
  for (const pairing of PAIRINGS) {
    const [ratio, ranked, verdict] = figures(pairing);
    const met = (ratio === "∞" || ratio >= REQUIRED.advantage) && ranked >= REQUIRED.ranks;
    assert.deepEqual([met, verdict === "yes"], [pairing.offered, pairing.offered], pairing.model);
  }
  const chase = { model: "hoik", mode: "chase" };
  const heldOut = Array.from({ length: 8 }, (_, n) => 1001 + n);
  assert.equal(advantage(scores(chase, heldOut)).toFixed(2), figures(chase)[0]);
});

Deno.test("in hoik, every game rewards thought and ranks a class on other seeds too", () => {
  for (const mode of GAME_MODES) {
    const pairing = { model: "hoik", mode };
    assert.ok(advantage(scores(pairing, seeds(3, 8))) >= REQUIRED.advantage, mode);
    assert.ok(ranks(pairing, seeds(1, 2)) >= REQUIRED.ranks, mode);
  }
});

// So few rounds can show who is ahead, but not by how much. That is for `deno task balance models`.
Deno.test("in every other game that is offered, thought is ahead on other seeds too", () => {
  for (const pairing of PAIRINGS.filter(({ model, offered }) => offered && model !== "hoik")) {
    assert.ok(advantage(scores(pairing, seeds(1, 2))) > 1, `${pairing.model} ${pairing.mode}`);
  }
});
