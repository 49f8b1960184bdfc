/** The nginx configurations that we ship and document, in a real nginx on loopback. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { connect } from "node:tls";
import { MAX_WORLD_BYTES } from "../../server/http/routes/worlds.ts";
import { MAX_RECORDING_BYTES } from "../../shared/recording/format.ts";
import { makeCertificate } from "../support/certificate.ts";
import { upgradeRequest } from "../support/peer.ts";
import { freePort } from "../support/ports.ts";
import { startServer, tempFolder } from "../support/server.ts";
import { until } from "../support/until.ts";

const read = (path) => Deno.readTextFileSync(new URL(`../../${path}`, import.meta.url));
const SITES = [
  { name: "deploy/nginx.conf", base: "/", text: read("deploy/nginx.conf") },
  {
    name: "docs/guide/host.md",
    base: "/arena/",
    text: /```nginx\n([^]*?)```/.exec(read("docs/guide/host.md"))[1],
  },
];

/** Runs a site with only its addresses and certificate changed. A second relay is down. */
async function startNginx({ text }, upstream) {
  const folder = tempFolder();
  const port = freePort();
  const { cert, key } = makeCertificate();
  const write = (name, text) => Deno.writeTextFileSync(join(folder.path, name), text);
  write("site.crt", cert);
  write("site.key", key);
  const site = text.replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace(/\/etc\/ssl\/\S+\.(crt|key)/g, "site.$1")
    .replace(/:808([012])\b/g, (_, last) => `:${last === "1" ? freePort() : upstream}`);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((kind) => `${kind}_temp_path ${kind};`).join(" ");
  write(
    "nginx.conf",
    "daemon off; master_process off; pid nginx.pid; error_log error.log notice; events {}\n" +
      `http { access_log off; ${temporary}\n${site}}`,
  );
  const args = ["-p", folder.path, "-c", "nginx.conf", "-e", "error.log"];
  const child = new Deno.Command(Deno.env.get("HOIK_NGINX") ?? "nginx", { args }).spawn();
  const sockets = [];
  const dial = async () => {
    const socket = connect({ host: "127.0.0.1", port, servername: "localhost", ca: cert });
    sockets.push(socket);
    const line = { socket, text: "" };
    socket.on("data", (bytes) => line.text += bytes.toString("latin1", 0, 1000));
    await once(socket.on("error", () => {}), "secureConnect");
    return line;
  };
  await until(() => dial().catch(() => null));
  return {
    /** Sends the start of a request, and leaves its connection open. */
    async send(text) {
      const line = await dial();
      line.socket.write(text);
      return line;
    },
    /** It logs each body that it puts on the disk. */
    log: () => Deno.readTextFileSync(join(folder.path, "error.log")),
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      child.kill();
      await child.status;
      folder[Symbol.dispose]();
    },
  };
}

const statusOf = async (line) => +(await until(() => /^HTTP\/1.1 (\d+)/.exec(line.text)))[1];

for (const site of SITES) {
  const head = (method, path, ...headers) =>
    [`${method} ${site.base}${path} HTTP/1.1`, "Host: localhost", ...headers, "\r\n"].join("\r\n");

  Deno.test(`${site.name} serves the page and sockets, and the server judges a body at once`, async () => {
    await using server = await startServer({ args: ["--trust-proxy"] });
    await using nginx = await startNginx(site, server.port);
    const answer = async (text) => await statusOf(await nginx.send(text));
    for (let n = 0; n < 4; n++) assert.equal(await answer(head("GET", "")), 200);
    assert.equal(await answer(upgradeRequest({}, `${site.base}api/arenas/main/ws`)), 101);

    // None of these bodies ever ends, so an nginx that gathered it first would never answer.
    const largest = Math.max(MAX_RECORDING_BYTES, MAX_WORLD_BYTES);
    const post = (path, header) => head("POST", path, header);
    assert.equal(await answer(`${post("api/arenas", `Content-Length: ${largest}`)}{`), 401);
    const endless = await nginx.send(post("api/arenas/main/pass", "Transfer-Encoding: chunked"));
    await until(() =>
      endless.text || void endless.socket.write(`2000\r\n${" ".repeat(0x2000)}\r\n`)
    );
    assert.equal(await statusOf(endless), 413);
    assert.doesNotMatch(nginx.log(), /temporary file/);

    assert.equal(await answer(post("api/arenas", `Content-Length: ${2 * largest}`)), 413);
    assert.match(nginx.log(), /client intended to send too large body/);
  });

  Deno.test(`${site.name} keeps a download that nobody reads off the disk`, async () => {
    let stalled = false;
    const upstream = createServer((_, response) => {
      response.setTimeout(300, () => stalled = true);
      response.end(new Uint8Array(32 << 20), () => stalled = true);
    });
    await once(upstream.listen(0, "127.0.0.1"), "listening");
    try {
      await using nginx = await startNginx(site, upstream.address().port);
      const download = await nginx.send(head("GET", "download"));
      download.socket.once("data", () => download.socket.pause());
      await until(() => stalled);
      assert.doesNotMatch(nginx.log(), /temporary file/);
    } finally {
      upstream.closeAllConnections();
      upstream.close();
    }
  });
}
