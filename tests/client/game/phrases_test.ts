import assert from "node:assert/strict";
import {
  outcomeOf,
  ownResult,
  targetNote,
  verdictOf,
  whyCaught,
} from "../../../client/game/phrases.ts";
import { ordinal } from "../../../client/kit/format.ts";
import { minutes } from "../../../shared/text/duration.ts";

const PLAYERS = [{ id: 1, name: "Sly Wren" }, { id: 2, name: "Bold Kiwi" }];
const verdict = (result, me) =>
  verdictOf({ caught: 5, winners: [], ...result }, PLAYERS, me).replace(/\p{Bidi_Control}/gu, "");

Deno.test("verdictOf names the winners of a hunt", () => {
  assert.equal(verdict({ winners: [1] }, 2), "Sly Wren wins!");
  assert.equal(verdict({ winners: [1] }, 1), "You win!");
  assert.equal(verdict({ winners: [1, 2] }, 1), "Sly Wren and Bold Kiwi share the win");
  assert.equal(verdict({ winners: [1, 2, 3, 4] }), "4 players share the win");
  assert.equal(verdict({ winners: [9] }), "A player who left wins!");
  assert.equal(verdict({ caught: 0 }), "The flock got away");
});

Deno.test("verdictOf tells half time from a draw and a win", () => {
  assert.equal(verdict({ match: { half: 1, winner: null } }), "Half time");
  assert.equal(verdict({ match: { half: 2, winner: null } }), "A draw");
  assert.equal(verdict({ match: { half: 2, winner: 0 }, winners: [1] }, 1), "Team Sun wins!");
});

Deno.test("ownResult counts catches or saves, and gives no rank for nothing", () => {
  assert.equal(
    ownResult({ rank: 22, score: 1, unit: "catches" }, 30, null),
    "You came 22nd of 30, with 1 catch.",
  );
  assert.equal(
    ownResult({ rank: 1, score: 3, unit: "saves" }, 4, "keepers"),
    "You came 1st of 4 in your team, with 3 saves.",
  );
  assert.equal(ownResult({ rank: 1, score: 0, unit: "catches" }, 30, null), "You caught nothing.");
});

Deno.test("ordinal and minutes write places and times", () => {
  assert.equal([3, 11, 12, 21, 113].map(ordinal).join(" "), "3rd 11th 12th 21st 113th");
  assert.deepEqual([0, 9, 60, 605].map(minutes), ["0:00", "0:09", "1:00", "10:05"]);
});

Deno.test("ownResult gives no result to someone who had no part in the round", () => {
  assert.equal(ownResult({ score: 0, satOut: true }, 3, null), "You play from the next round.");
});

Deno.test("targetNote explains a target that is not the first half's catch", () => {
  const results = [{ caught: 2, match: { half: 1 } }, { caught: 6, match: { half: 1 } }];
  const note = (half, target) => targetNote({ match: { half, hunters: 1, target }, results });
  assert.equal(note(2, 8), "Sun caught 6. With more players in the second half, the target is 8.");
  assert.deepEqual([note(2, 6), note(1, null), targetNote({ results })], ["", "", ""]);
});

Deno.test("outcomeOf names the winner for an onlooker", () => {
  const results = [{ caught: 5, winners: [2], summary: "Won with 5 captures." }];
  const told = outcomeOf({ results }, PLAYERS).join(" ").replace(/\p{Bidi_Control}/gu, "");
  assert.equal(told, "Bold Kiwi wins! Won with 5 captures.");
});

Deno.test("verdictOf says that a winner is a bot", () => {
  const text = verdictOf({ winners: [1] }, [{ id: 1, name: "Sly Wren", bot: true }]);
  assert.match(text, /Sly Wren.? \(bot\) wins!/);
});

Deno.test("whyCaught gives the place and the neighbours", () => {
  const why = (place, neighbours) => whyCaught({ place, neighbours });
  assert.equal(why("alone", 0), "You were alone.");
  assert.equal(why("edge", 1), "You were at the edge, with one neighbour.");
  assert.equal(why("middle", 14), "You were in the middle, with 14 neighbours.");
});
