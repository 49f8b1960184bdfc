import { Buffer } from "node:buffer";
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:https";
import { connect } from "node:net";

/** One DER value: a tag, a length and the parts, each given as bytes or in hex. */
function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part, "hex")));
  const { length } = body;
  const size = length < 128
    ? [length]
    : length < 256
    ? [0x81, length]
    : [0x82, length >> 8, length];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

/** A throwaway self-signed certificate, so that no key is kept in the repository. */
function makeCertificate() {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const sequence = (...parts) => der(0x30, ...parts);
  const ecdsaWithSha256 = sequence("06082a8648ce3d040302");
  const name = sequence(der(0x31, sequence("0603550403", der(0x0c, Buffer.from("localhost")))));
  const validity = ["200101000000Z", "491231000000Z"].map((time) => der(0x17, Buffer.from(time)));
  const key = publicKey.export({ type: "spki", format: "der" });
  const versionAndSerial = "a003020102020101";
  const body = sequence(versionAndSerial, ecdsaWithSha256, name, sequence(...validity), name, key);
  const whole = sequence(body, ecdsaWithSha256, der(0x03, "00", sign("sha256", body, privateKey)));
  const lines = whole.toString("base64").replace(/.{1,64}/g, "$&\n");
  return {
    cert: `-----BEGIN CERTIFICATE-----\n${lines}-----END CERTIFICATE-----\n`,
    key: privateKey.export({ type: "pkcs8", format: "pem" }),
  };
}

/**
 * Serves a loopback port over TLS under `prefix`, as a reverse proxy would. `strays` lists the
 * requests that fell outside the prefix.
 */
export async function startTlsProxy(port, prefix) {
  const strays = [];
  const sockets = new Set();
  const inner = ({ url }) =>
    url.startsWith(prefix) ? url.slice(prefix.length - 1) : void strays.push(url);

  const proxy = createServer(makeCertificate(), (incoming, response) => {
    const path = inner(incoming);
    if (path === undefined) return response.writeHead(404).end();
    const { method, headers } = incoming;
    const outgoing = request({ host: "127.0.0.1", port, path, method, headers, agent: false });
    outgoing.on(
      "response",
      (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(outgoing.on("error", () => response.destroy()));
  });
  proxy.on("connection", (socket) => sockets.add(socket));
  proxy.on("upgrade", (incoming, socket) => {
    const path = inner(incoming);
    if (path === undefined) return socket.destroy();
    const upstream = connect(port, "127.0.0.1");
    sockets.add(upstream);
    const headers = Object.entries(incoming.headers).map(([name, value]) =>
      `${name}: ${value}\r\n`
    );
    upstream.write(`GET ${path} HTTP/1.1\r\n${headers.join("")}\r\n`);
    socket.on("error", () => upstream.destroy()).pipe(upstream);
    upstream.on("error", () => socket.destroy()).pipe(socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  return {
    url: `https://127.0.0.1:${proxy.address().port}${prefix}`,
    strays,
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      await once(proxy.close(), "close");
    },
  };
}
