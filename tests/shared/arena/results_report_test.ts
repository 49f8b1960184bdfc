import assert from "node:assert/strict";
import { reportOf, resultsCsv } from "../../../shared/arena/results_report.ts";

Deno.test("results mark bots, and keep them apart from a person who later had the id", () => {
  const sam = { id: 2, name: "Sam", total: { score: 4, wins: 1, saves: 0 }, joinedAt: 0 };
  const report = reportOf([sam], [
    { number: 1, players: [{ id: 2, score: 9, bot: true, name: "Sly Wren" }, { id: 7, score: 1 }] },
    { number: 2, players: [{ id: 2, score: 4 }] },
  ]);
  assert.deepEqual(report.rounds.map(({ players }) => players), [
    [{ id: 2, score: 9, bot: true, name: "Sly Wren" }],
    [{ id: 2, score: 4, name: "Sam" }],
  ]);
  assert.equal(
    resultsCsv(report),
    "\uFEFFid,name,bot,total,wins,saves,round 1,round 2\n" +
      "2,Sam,false,4,1,0,,4\n2,Sly Wren,true,,,,9,\n",
  );
});
