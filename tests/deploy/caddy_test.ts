/** The Caddyfile that we ship, in a real Caddy on loopback. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { dial } from "../support/peer.ts";
import { freePort } from "../support/ports.ts";
import { startServer, tempFolder } from "../support/server.ts";
import { until } from "../support/until.ts";

const SITE = Deno.readTextFileSync(new URL("../../deploy/Caddyfile", import.meta.url));
const UPLOAD =
  "POST /api/arenas/main/pass HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n";

/** Runs the site with only its addresses changed, and without TLS. */
async function startCaddy([first, second]) {
  const folder = tempFolder();
  const port = freePort();
  const site = SITE.replace("arena.example.org {", `http://:${port} {\nbind 127.0.0.1`)
    .replace(/:808([12])\b/g, (_, last) => `:${(last === "1" ? first : second).port}`);
  const config = join(folder.path, "Caddyfile");
  Deno.writeTextFileSync(config, `{\nadmin off\n}\n${site}`);
  const child = new Deno.Command(Deno.env.get("HOIK_CADDY") ?? "caddy", {
    args: ["run", "--config", config],
    env: { HOME: folder.path, XDG_DATA_HOME: folder.path, XDG_CONFIG_HOME: folder.path },
    stderr: "null",
  }).spawn();
  const health = async () =>
    (await fetch(`http://127.0.0.1:${port}/healthz`, { method: "HEAD" })).status;
  await until(() => health().catch(() => null));
  return {
    port,
    health,
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      await child.status;
      folder[Symbol.dispose]();
    },
  };
}

Deno.test("deploy/Caddyfile", async (t) => {
  await using first = await startServer();
  await using second = await startServer();
  await using caddy = await startCaddy([first, second]);
  const upload = async (body, more) => {
    const line = await dial(caddy, UPLOAD + body);
    await until(() => line.text || void (more && line.socket.write(more)));
    line.socket.destroy();
    return Number(line.text.split(" ")[1]);
  };

  await t.step("lets the server refuse an endless body", async () => {
    assert.equal(await upload("", `2000\r\n${" ".repeat(0x2000)}\r\n`), 413);
  });

  await t.step("holds a broken upload against no relay", async () => {
    for (let n = 0; n < 4; n++) assert.notEqual(await upload("1\r\n{\r\nbroken\r\n"), 503);
    assert.equal(await caddy.health(), 200);
  });

  await t.step("passes over a relay that is down", async () => {
    await first.stop("SIGKILL");
    for (let n = 0; n < 8; n++) assert.equal(await caddy.health(), 200);
  });
});
