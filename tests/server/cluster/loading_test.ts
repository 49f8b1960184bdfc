import assert from "node:assert/strict";
import { captureLog } from "../../support/data_folder.ts";
import { localServer } from "../../support/local_server.ts";
import { addArenas, FAULTY_WORKER, stallLoading, WIDE } from "../../support/many_arenas.ts";
import { startNats } from "../../support/nats.ts";
import { Peer } from "../../support/peer.ts";
import { call, startRelay } from "../../support/relay_cluster.ts";
import { tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

Deno.test("a relay tells clients to come back for an arena that is loading, and serves the others", async () => {
  using folder = tempFolder();
  using _log = captureLog();
  await using nats = await startNats();
  const options = { params: WIDE, data: folder.path, worker: FAULTY_WORKER };
  {
    await using first = await localServer(options);
    await addArenas(first, ["side"]);
  }
  using file = stallLoading(folder.path);
  await using _server = await localServer({
    ...options,
    loaded: false,
    nats: { servers: [new URL(nats.url).host], prefix: "hoik" },
  });
  try {
    await using relay = await startRelay(nats);
    const status = async (id) => (await call(relay, "GET", `api/arenas/${id}`)).status;
    assert.deepEqual(await Promise.all(["main", "side", "none"].map(status)), [503, 200, 404]);
    await assert.rejects(Peer.open(relay), /503/);
    file.unlockSync();
    await until(async () => await status("main") === 200);
    await (await Peer.join(relay)).watch(2);
  } finally {
    file.unlockSync();
  }
});
