import assert from "node:assert/strict";
import { Random } from "../../../../shared/engine/random.ts";
import { unpack } from "../../../../shared/protocol/pack.ts";
import { Roster } from "../../../../shared/protocol/roster.ts";
import { Listings } from "../../../../shared/runtime/stream/listing.ts";
import { Scope } from "../../../../shared/runtime/stream/scope.ts";

const IDS = Array.from({ length: 24 }, (_, at) => at + 1);
const empty = () => new Roster({ players: [], pieces: [] });
const sorted = (entries) => [...entries].sort((a, b) => a.id - b.id);
const named = (players) => sorted(players).map(({ id, name }) => [id, name]);

Deno.test("scopes that share a listing each bring their reader to just what they keep", () => {
  const random = new Random(16);
  const some = (share) => IDS.filter(() => random.next() < share);
  const whole = empty();
  const listings = new Listings(whole);
  const readers = [1, 2, null].map((id) => ({ id, scope: new Scope(listings), held: empty() }));
  for (let round = 0; round < 600; round++) {
    // Ids that are removed come back later, as a returning player's does.
    const update = {
      players: some(0.2).map((id) => ({ id, name: `Sam ${round >> 2}`, score: round, fullAt: 1 })),
      pieces: some(0.2).map((id) => ({ id, kind: "predator", owner: 9, x: round })),
      removedPlayers: some(0.1).filter((id) => id > 2),
      removedPieces: some(0.1),
    };
    whole.apply(update);
    listings.apply(update);
    for (const { id, scope, held } of readers.filter(() => random.next() < 0.5)) {
      const [self, seen] = [whole.players.get(id), some(0.8)];
      const survey = () =>
        scope.survey(round, null, self, [], ({ players, pieces }) => {
          for (const id of [...seen, ...seen]) {
            players.keep(listings.players.get(id));
            pieces.keep(listings.pieces.get(id));
          }
        });
      const bytes = survey();
      if (bytes !== undefined) held.apply(unpack(bytes.slice()));
      const wanted = (entries, own) =>
        entries.values().filter((one) => one === own || seen.includes(one.id));
      assert.deepEqual(sorted(held.pieces.values()), sorted(wanted(whole.pieces)));
      assert.deepEqual(named(held.players.values()), named(wanted(whole.players, self)));
      assert.deepEqual(named(scope.roster.players), named(held.players.values()));
      for (const player of held.players.values()) {
        if (player.id === id) assert.deepEqual(player, self);
        else assert.equal(player.fullAt, undefined);
      }
      assert.equal(survey(), undefined);
    }
  }
});

Deno.test("another player's score is no news, but is current for whoever first sees them", () => {
  const listings = new Listings(
    new Roster({ players: [{ id: 1, name: "Ada", score: 0 }], pieces: [] }),
  );
  const look = (scope) =>
    scope.survey(0, null, undefined, [], ({ players }) => players.keep(listings.players.get(1)));
  const early = new Scope(listings);
  assert.equal(unpack(look(early)).players[0].score, 0);
  listings.apply({ players: [{ id: 1, name: "Ada", score: 5 }] });
  assert.equal(look(early), undefined);
  assert.deepEqual(unpack(look(new Scope(listings))), {
    type: "update",
    players: [{ id: 1, name: "Ada", score: 5 }],
  });
});
