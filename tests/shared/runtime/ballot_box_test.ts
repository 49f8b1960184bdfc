import assert from "node:assert/strict";
import { Random } from "../../../shared/engine/random.ts";
import { BallotBox } from "../../../shared/runtime/ballot_box.ts";

function openBox() {
  const ballot = { id: 1, closes: 100, options: [{}, {}, {}], winner: null };
  const mirror = { tick: 0, roster: { cup: { ballot } } };
  return { mirror, ballot, box: new BallotBox(() => mirror) };
}

Deno.test("each voter who is connected counts once, whatever their connections do", () => {
  const { box } = openBox();
  const random = new Random(5);
  const draw = (count) => Math.floor(random.between(0, count));
  const connections = Array.from({ length: 12 }, () => ({}));
  const [voterOf, choices] = [new Map(), new Map()];
  for (let turn = 0; turn < 3000; turn++) {
    const connection = connections[draw(12)];
    if (draw(3) === 0) {
      box.withdraw(connection);
      voterOf.delete(connection);
    } else {
      const [voter, option] = [[undefined, "a", "b", "c"][draw(4)], draw(3)];
      box.cast(connection, option, voter);
      voterOf.set(connection, voter ?? connection);
      choices.set(voter ?? connection, option);
    }
    const expected = [0, 0, 0];
    for (const voter of new Set(voterOf.values())) expected[choices.get(voter)]++;
    assert.deepEqual(box.count(1, 3), expected);
  }
});

Deno.test("votes stay once a ballot has closed, and the next one starts from none", () => {
  const { box, mirror, ballot } = openBox();
  const [client, relay] = [{}, {}];
  box.cast(client, 0);
  box.report(relay, { ballot: 1, voters: 6, weights: [1, 5, 0] });
  mirror.tick = 100;
  assert.equal(box.open, null);
  box.report(relay, { ballot: 1, voters: 7, weights: [1, 6, 0] });
  [client, relay].forEach((source) => box.withdraw(source));
  assert.deepEqual(box.count(1, 3), [2, 6, 0]);
  Object.assign(ballot, { id: 2, closes: 200 });
  assert.deepEqual([box.count(2, 3), box.totals], [[0, 0, 0], undefined]);
});

/** Casts so many votes for each option from one address. Returns their connections. */
function castFrom(box, address, votes) {
  return votes.flatMap((length, option) =>
    Array.from({ length }, () => {
      const connection = {};
      box.cast(connection, option, undefined, { address, weight: 50 });
      return connection;
    })
  );
}

Deno.test("a school at one address has its plain count, and its last vote decides", () => {
  const { box } = openBox();
  castFrom(box, "school", [700, 701, 3]);
  assert.deepEqual(box.count(1, 3), [700, 701, 3]);
});

Deno.test("one address weighs no more than its limit against the others, also through a relay", () => {
  const [{ box }, { box: relay }] = [openBox(), openBox()];
  castFrom(box, "class", [30]);
  for (let home = 0; home < 30; home++) castFrom(box, `home ${home}`, [1]);
  const sockets = castFrom(relay, "program", [0, 0, 1040]);
  box.report(relay, relay.totals);
  assert.deepEqual(box.count(1, 3), [600, 0, 500]);
  for (const socket of sockets.slice(2)) relay.withdraw(socket);
  box.report(relay, relay.totals);
  assert.deepEqual(box.count(1, 3), [60, 0, 2]);
});
