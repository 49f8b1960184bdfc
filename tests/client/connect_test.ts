import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { connect } from "../../client/mod.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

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

Deno.test("the client adopts a prey, and steers it upwards with a dash", async () => {
  await using server = await startServer({ args: ["--model", "reef", "--seed", "1"] });
  const client = await connect(server.url, { role: "player" });
  try {
    const { id } = await client.adopt();
    const me = () => client.roster.players.get(client.seat.id);
    await until(async () => {
      client.steer("prey", id, 0, 0, 1, true);
      await delay(50);
      const { prey } = client.scene;
      const row = prey.id.indexOf(id);
      return me().dashUntil && prey.vz[row] > 5 * Math.hypot(prey.vx[row], prey.vy[row]);
    });
  } finally {
    client.close();
  }
});
