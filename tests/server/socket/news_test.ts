import assert from "node:assert/strict";
import { call, localServer } from "../../support/local_server.ts";
import { Peer } from "../../support/peer.ts";

const MAIN = "api/arenas/main";

Deno.test("a reset closes sockets with the reason, and a stop without it", async () => {
  await using server = await localServer();
  for (const body of [undefined, { model: "vicsek" }, { preset: "classroom" }]) {
    const peers = [await Peer.play(server), await Peer.join(server)];
    await call(server, "POST", `${MAIN}/reset`, body);
    for (const peer of peers) assert.deepEqual([await peer.closed(), peer.reason], [1001, "reset"]);
  }
  const last = await Peer.join(server);
  await server.close();
  assert.deepEqual([await last.closed(), last.reason], [1001, "going away"]);
});

Deno.test("a new card reaches those who are let in, with the stream on or off, and nobody else", async () => {
  await using server = await localServer();
  await server.patch({ passcode: "heron" });
  const guest = await Peer.join(server, { passcode: "heron" });
  const host = await Peer.join(server, { passcode: server.token });
  const stranger = await Peer.open(server);
  guest.send({ type: "stream", on: false });

  await server.patch({ title: "Pond" });
  const card = { type: "card", title: "Pond", visibility: "passcode" };
  assert.deepEqual([await guest.next("card"), await host.next("card")], [card, card]);
  await server.patch({ title: "Secret", passcode: "egret" });
  assert.equal((await host.next("card")).title, "Secret");
  assert.deepEqual([await guest.closed(), guest.all("card"), stranger.inbox], [4008, [], []]);
});

Deno.test("a pardon reaches those without a seat, and one that fails reaches nobody", async () => {
  await using server = await localServer();
  const [ada, bo] = [await Peer.play(server), await Peer.play(server)];
  const { id, resume } = bo.welcome.player;
  await call(server, "POST", `${MAIN}/players/${id}/ban`);
  const back = await Peer.play(server, { resume });
  assert.equal((await back.next("error")).reason, "banned");
  assert.equal((await call(server, "DELETE", `${MAIN}/bans/99`)).status, 404);
  await call(server, "DELETE", `${MAIN}/bans/${id}`);
  await back.next("pardon");
  back.send({ type: "join", resume });
  await back.next("joined");
  await ada.place("obstacle", 5, 5);
  assert.deepEqual([back.all("pardon"), ada.all("pardon")], [[], []]);
});

Deno.test("every rename is answered with the name that the player then has", async () => {
  await using server = await localServer();
  const peer = await Peer.play(server, { name: "Ada" });
  const rename = async (name) => {
    peer.send({ type: "rename", name });
    return (await peer.next("renamed")).name;
  };
  assert.deepEqual([await rename(" Bo "), await rename("Bo"), await rename(" ")], [
    "Bo",
    "Bo",
    "Bo",
  ]);
  await call(server, "PATCH", `${MAIN}/players/1`, { name: "Wren" });
  assert.equal(await rename("Rude"), "Wren");
  assert.deepEqual(peer.all("error").map(({ reason }) => reason), ["invalid", "names_locked"]);
});
