/** The least that a server on `ws` can do: send recorded messages to everyone, 60 times a second. */
import { Buffer } from "node:buffer";
import { once } from "node:events";
import { WebSocketServer } from "ws";
import { announce } from "./announce.js";

const ticks = JSON.parse(Deno.readTextFileSync(Deno.args[0]))
  .map((messages) => messages.map((bytes) => Buffer.from(bytes)));
const server = new WebSocketServer({
  host: "127.0.0.1",
  port: 0,
  perMessageDeflate: false,
});
server.on("connection", (socket) => socket.on("error", () => {}));
await once(server, "listening");

const start = performance.now();
let tick = 0;
function broadcast() {
  for (const message of ticks[tick++ % ticks.length]) {
    for (const socket of server.clients) socket.send(message);
  }
  setTimeout(
    broadcast,
    Math.max(0, start + (tick * 1000) / 60 - performance.now()),
  );
}
broadcast();
await announce(server.address().port);
