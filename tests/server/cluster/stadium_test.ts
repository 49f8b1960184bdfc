import assert from "node:assert/strict";
import { runLoad } from "../../../server/load/run.ts";
import { Peer } from "../../support/peer.ts";
import { startCluster } from "../../support/relay_cluster.ts";
import { rosterOf, smallStadium } from "../../support/stadium.ts";
import { until } from "../../support/until.ts";

Deno.test("a stadium plays through relays, which gather their players' requests", async (t) => {
  await using cluster = await startCluster();
  const { server, relays, tap } = cluster;
  const { status } = await cluster.host(server, "POST", "api/arenas/main/reset", smallStadium());
  assert.equal(status, 200);

  // With no view a peer decodes the whole world, and a few of those starve the tap in this process.
  const play = async (via, hello) => {
    const peer = cluster.keep(await Peer.play(via, hello));
    peer.send({ type: "view", x: 100, y: 100, width: 600, height: 600 });
    return peer;
  };

  await t.step("300 players are served, in fewer messages than they have answers", async () => {
    const plan = { arena: "main", spectators: 0, stalled: 0, views: 0, ramp: 1, seconds: 3 };
    tap.seen.length = 0;
    const crowd = { players: 300, steering: 100, placeEvery: 1 };
    const { players } = await runLoad(new URL(relays[1].url), { ...plan, ...crowd });
    assert.deepEqual([players.neverJoined, players.dropped, players.wrong], [0, 0, 0]);
    assert.ok(players.placements > 500 && !("arena_full" in players.refusals));
    const replies = tap.seen.filter(({ subject }) => subject.includes(".node.")).length;
    assert.ok(replies < players.placements, `${replies} messages`);
  });

  await t.step("a player at one relay sees the owner of a piece from the other", async () => {
    const [ann, bob] = await Promise.all(
      ["Ann", "Bob"].map((name, n) => play(relays[n], { name })),
    );
    const { id } = await ann.place("obstacle", 400, 400);
    const { pieces, players } = await until(() => rosterOf(bob).pieces.has(id) && rosterOf(bob));
    assert.equal(players.get(pieces.get(id).owner).name, "Ann");
    assert.ok(players.size < 100);
    await until(() => bob.all("ranking").at(-1)?.players === 2 && bob.all("rank").length > 0);
  });

  await t.step("there is one queue, wherever its people connect", async () => {
    const seats = (players) =>
      cluster.host(server, "PATCH", "api/arenas/main", { settings: { players } });
    await seats(302);
    const [waiting, resumes] = [[], []];
    for (const [n, via] of [relays[0], server, relays[1]].entries()) {
      waiting.push(await play(via));
      const { place, resume } = await waiting[n].next("queued");
      assert.equal(place, n + 1);
      resumes.push(resume);
    }
    await relays[0].stop();
    // The first is away, so a seat passes them over, and they find their place at another relay.
    await seats(303);
    await waiting[1].next("joined");
    const back = await play(relays[1], { resume: resumes[0] });
    assert.equal((await back.next("queued")).place, 1);
    await until(() => waiting[2].all("queued").at(-1)?.place === 2);
    await seats(305);
    await Promise.all([back, waiting[2]].map((peer) => peer.next("joined")));
  });
});
