import assert from "node:assert/strict";
import { connect } from "../../client/mod.ts";
import { startServer } from "../support/server.ts";

Deno.test("connect resolves with a frame, and says why when it cannot", async () => {
  await using server = await startServer();
  const client = await connect(server.url);
  assert.equal(client.scene.prey.count, 100);
  client.close();

  await assert.rejects(
    connect(server.url, { arena: "other", timeout: 200 }),
    /arena "other".*200 ms/,
  );
  await assert.rejects(connect(`localhost:${server.port}`), /expected http:\/\//);
});
