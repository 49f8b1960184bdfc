import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "../../tools/targets.ts";
import { sql } from "../support/data_folder.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

Deno.test("the example bot places a hoik that the server then lists", async () => {
  await using server = await startServer({ args: ["--seed", "1"] });
  await using bot = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", join(ROOT, "examples/bot.ts"), server.url],
    stdout: "piped",
  }).spawn();
  let output = "";
  for await (output of bot.stdout.pipeThrough(new TextDecoderStream())) break;
  assert.match(output, /^Placed hoik \d+/);
  const { predators } = await (await fetch(`${server.url}api/arenas/main/state`)).json();
  assert.ok(predators.find(({ id }) => id === Number(/\d+/.exec(output)))?.owner);
});

Deno.test("the example of steering flies a predator that catches prey", async () => {
  await using server = await startServer({ args: ["--seed", "1", "--set", "obstacles=0"] });
  await using bot = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", join(ROOT, "examples/steering_bot.ts"), server.url],
    stdout: "piped",
  }).spawn();
  let output = "";
  for await (output of bot.stdout.pipeThrough(new TextDecoderStream())) break;
  assert.match(output, /^Caught \d+/);
  await until(() =>
    sql(server.data, "SELECT 1 FROM commands WHERE command ->> 'type' = 'inputs'").length
  );
});
