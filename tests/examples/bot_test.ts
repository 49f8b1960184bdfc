import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT } from "../../tools/targets.ts";
import { startServer } from "../support/server.ts";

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
