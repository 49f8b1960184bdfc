import assert from "node:assert/strict";
import { connect } from "../../../client/connect.ts";
import { cupOf, holdBallot, QUICK_WORLD, score } from "../../support/cups.ts";
import { Peer } from "../../support/peer.ts";
import { startCluster, startRelay } from "../../support/relay_cluster.ts";
import { until } from "../../support/until.ts";

Deno.test("relays count their own clients' votes, and tell each player their place", async () => {
  await using cluster = await startCluster();
  const [near, far] = cluster.relays;
  const host = (method, path, body) => cluster.host(near, method, `api/arenas/main${path}`, body);
  const edit = (changes) => host("PATCH", "", changes);
  const settings = { ...QUICK_WORLD.settings, mode: "stadium", players: 1000 };
  await cluster.host(cluster.server, "POST", "api/arenas/main/reset", { ...QUICK_WORLD, settings });
  const ada = cluster.keep(await connect(far.url, { role: "player", name: "Ada" }));
  const home = cluster.keep(await connect(cluster.server.url));
  await host("PUT", "/cup", { rounds: 3, breakSeconds: 12 });
  await score(ada);
  await cupOf(home, ({ entrants }) => entrants === 1);
  const ballot = await holdBallot(home, edit);
  assert.equal((await until(() => ada.cupPlace)).points, 1000);
  const tallied = (votes) => cupOf(home, ({ ballot }) => `${ballot.votes}` === votes);

  const crowdAt = (relay, length) =>
    Promise.all(Array.from({ length }, async () => {
      const peer = cluster.keep(await Peer.join(relay, {}, { kept: 1 }));
      peer.send({ type: "stream", on: false });
      return peer;
    }));
  const [nearCrowd, farCrowd] = await Promise.all([crowdAt(near, 30), crowdAt(far, 40)]);
  const tell = (peers, option) =>
    Promise.all(peers.map(async (peer) => {
      peer.send({ type: "vote", ballot: ballot.id, option });
      assert.equal((await peer.next("voted")).option, option);
    }));
  // A server that stands still can handle no message, and yet every vote is answered.
  cluster.server.signal("SIGSTOP");
  await Promise.all([tell(nearCrowd, 0), tell(farCrowd, 1)])
    .finally(() => cluster.server.signal("SIGCONT"));
  home.vote(0);
  ada.vote(1);
  await tallied("31,41,0");

  // A relay that comes late has the table too, and a player who moves there has one vote still.
  const late = await startRelay(cluster.nats);
  cluster.relays.push(late);
  const { resume } = ada.seat;
  ada.close();
  const moved = cluster.keep(await connect(late.url, { role: "player", resume }));
  assert.equal((await until(() => moved.cupPlace)).rank, 1);
  moved.vote(0);
  await tallied("32,40,0");

  await near.stop();
  await tallied("2,40,0");
  const flood = await crowdAt(late, 99);
  await tell(flood, 0);
  // The late relay's hundred voters weigh 50, so the weights are 51 and 40, among 141 voters.
  await tallied("79,62,0");
  for (const peer of flood) peer.socket.terminate();
  await tallied("2,40,0");
  await cluster.host(far, "PATCH", "api/arenas/main", { paused: false });
  const { twist } = await cupOf(moved, ({ phase }) => phase === "round");
  assert.deepEqual(twist, ballot.options[1]);
});
