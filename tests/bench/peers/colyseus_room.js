/** A Colyseus room that plays a recorded flock, and patches at every tick or at its default rate. */
import { readFileSync } from "node:fs";
import process from "node:process";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { announce } from "./announce.js";
import { flockState } from "./colyseus_flock.js";

const ticks = JSON.parse(readFileSync(process.argv[2], "utf8"));
const everyTick = process.argv[3] === "every-tick";

class FlockRoom extends Room {
  onCreate() {
    const { state, move } = flockState("int16", ticks[0].length);
    this.state = state;
    let tick = 0;
    this.setFixedTimestep(() => {
      move(ticks[tick++ % ticks.length]);
      if (everyTick) this.broadcastPatch();
    }, 60);
    if (everyTick) this.patchRate = null;
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("flock", FlockRoom);
await server.listen(0, "127.0.0.1");
await announce(transport.server.address().port);
