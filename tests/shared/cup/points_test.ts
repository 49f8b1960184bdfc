import assert from "node:assert/strict";
import { pointsFor, pointsOfRound } from "../../../shared/cup/points.ts";
import { CupRecords } from "../../../shared/cup/records.ts";
import { addRound, followNames, forgetUnseatedNames } from "../../../shared/cup/table.ts";
import { viewOf, winnerOf } from "../../../shared/cup/view.ts";
import { Random } from "../../../shared/engine/random.ts";
import { pack } from "../../../shared/protocol/pack.ts";

const FIXTURE = new URL("../../fixtures/cup_1.json", import.meta.url);
const stored = () =>
  new Map(
    Object.entries(JSON.parse(Deno.readTextFileSync(FIXTURE)))
      .map(([key, value]) => [key, JSON.stringify(value)]),
  );

function emptyCup() {
  const records = new CupRecords(stored());
  records.entrants.deleteWhere(() => true);
  records.amend({ phase: "round", played: 0, ballot: null, sides: null });
  return records;
}
const tableOf = (records) => records.places().top(9).map(({ player, points }) => [player, points]);

Deno.test("points follow the order of the scores, whatever their scale", () => {
  const random = new Random(1);
  for (let trial = 0; trial < 200; trial++) {
    const scores = Array.from({ length: 1 + trial }, () => Math.floor(random.between(0, 12)));
    const points = pointsFor(scores);
    assert.deepEqual(pointsFor(scores.map((score) => 37 * score ** 2)), points);
    scores.forEach((score, at) => {
      assert.equal(points[at] === 0, score === 0);
      assert.equal(Math.sign(points[at] - points[0]), Math.sign(score - scores[0]));
    });
  }
});

Deno.test("points tell the best apart among 10,000, and the middle too", () => {
  const points = pointsFor(Array.from({ length: 10_000 }, (_, at) => 10_000 - at));
  const places = [1, 2, 3, 10, 100, 1000, 5000, 10_000];
  assert.deepEqual(places.map((place) => points[place - 1]), [
    1000,
    925,
    881,
    750,
    500,
    250,
    75,
    1,
  ]);
  assert.deepEqual(pointsFor([9, 5, 1]), [1000, 500, 208]);
  assert.deepEqual(pointsFor([9, 9, 0]), [750, 750, 0]);
});

Deno.test("in Survive a predator is not compared with the prey", () => {
  const players = [[300, "prey"], [200, "prey"], [2, "predator"]]
    .map(([score, role], id) => ({ id, score, role }));
  assert.deepEqual([...pointsOfRound({ players, winners: [0] }).values()], [1000, 369, 1000]);
});

Deno.test("a match is one round of a cup, and half a match counts for nothing", () => {
  const records = emptyCup();
  const half = (half, scores, winners = []) =>
    addRound(records, {
      players: scores.map((score, team) => ({ id: team + 1, team, score })),
      ...{ match: { half }, winners },
    }, new Map());
  assert.equal(half(2, [5, 5], [1]), false);
  assert.deepEqual(tableOf(records), []);
  assert.equal(half(1, [0, 3]), false);
  assert.equal(half(1, [4, 0]), false);
  assert.deepEqual(tableOf(records), [[1, 400]]);
  assert.equal(half(2, [1, 2], [1]), true);
  assert.deepEqual([tableOf(records), records.current.played], [[[1, 1000], [2, 400]], 1]);
});

Deno.test("a name that may no longer be shown leaves the table", () => {
  const records = new CupRecords(stored());
  followNames(records, [{ id: 2, name: "Quiet Heron" }]);
  forgetUnseatedNames(records, new Map([[2, {}]]));
  assert.deepEqual(viewOf(records, records.places(), []).leaders.map(({ name }) => name), [
    "",
    "Quiet Heron",
  ]);
});

Deno.test("what everyone is sent is no larger for 10,000 players than for 200", () => {
  const [few, many] = [200, 10_000].map((length) => {
    const records = emptyCup();
    const players = Array.from({ length }, (_, at) => ({ id: at + 1, score: length - at }));
    addRound(records, { players, winners: [], sides: [4, 3, 2, 1] }, new Map());
    assert.equal(records.places().lineOf(length).rank > 0.9 * length, true);
    return pack(viewOf(records, records.places(), [])).length;
  });
  assert.ok(many <= 1.05 * few, `${many} bytes against ${few}`);
});

Deno.test("a tie goes to the earlier option", () => {
  assert.deepEqual([[0, 0, 0], [1, 4, 4], [1, 2, 3]].map(winnerOf), [0, 1, 2]);
});

Deno.test("a stored cup of version 1 opens", () => {
  const records = new CupRecords(stored());
  const { phase, ballot, leaders, sides } = viewOf(records, records.places(), [2]);
  assert.deepEqual([phase, ballot.votes, sides], ["ballot", [2, 0], [1000, 569, 0, 0]]);
  assert.deepEqual(leaders.map(({ name, rank }) => [name, rank]), [["Ada", 1], ["Bob", 2]]);
  assert.equal(records.home.model, "hoik");
});
