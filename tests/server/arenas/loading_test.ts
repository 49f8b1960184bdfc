import assert from "node:assert/strict";
import { captureLog } from "../../support/data_folder.ts";
import { localServer } from "../../support/local_server.ts";
import {
  addArenas,
  FAR_SIGHT,
  FAULTY_WORKER,
  stallLoading,
  WIDE,
} from "../../support/many_arenas.ts";
import { Peer } from "../../support/peer.ts";
import { tempFolder } from "../../support/server.ts";

Deno.test("after a restart, an arena that takes long to load delays no other", async () => {
  using folder = tempFolder();
  const options = { params: WIDE, data: folder.path, worker: FAULTY_WORKER };
  {
    await using first = await localServer(options);
    await addArenas(first, ["side"]);
    await first.patch({ paused: true });
  }
  using file = stallLoading(folder.path);
  await using server = await localServer({ ...options, loaded: false });
  let answered = false;
  const [summary, visitor] = [server.summary().finally(() => answered = true), Peer.join(server)];
  try {
    assert.equal(server.main, null);
    assert.equal((await server.get("healthz")).status, "ok");
    assert.deepEqual((await server.get("api/arenas")).map(({ id }) => id), ["side"]);
    const player = await Peer.play(server, {}, { arena: "side" });
    assert.equal((await player.place("obstacle", 100, 100)).type, "accepted");
    await addArenas(server, ["fresh"]);
    assert.equal(answered, false);
  } finally {
    file.unlockSync();
  }
  assert.equal((await summary).params.preyVision, FAR_SIGHT.preyVision);
  assert.equal((await visitor).welcome.arena.params.preyVision, FAR_SIGHT.preyVision);
});

Deno.test("a server that stops while an arena loads leaves it as it was", async () => {
  using folder = tempFolder();
  using log = captureLog();
  const options = { params: WIDE, data: folder.path, worker: FAULTY_WORKER };
  await (await localServer(options)).close();
  using file = stallLoading(folder.path);
  const closed = (await localServer({ ...options, loaded: false })).close();
  file.unlockSync();
  await closed;
  await using server = await localServer({ data: folder.path });
  assert.equal((await server.summary()).params.preyVision, FAR_SIGHT.preyVision);
  assert.deepEqual([server.arenas.list().length, log.text], [1, ""]);
});
