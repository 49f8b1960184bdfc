/**
 * A Colyseus room that steps the stadium's world with our engine, and gives each client a
 * `StateView` of the agents in its view, at the default patch rate. Only agents that someone sees
 * are written to the state, and views are gone over five times a second.
 */
import { readFileSync } from "node:fs";
import process from "node:process";
import { Room, Server } from "@colyseus/core";
import { Encoder, schema, StateView, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { createSimulation } from "../../../dist/lib/engine.js";
import { announce } from "./announce.js";

Encoder.BUFFER_SIZE = 16 * 1024 * 1024;
const { setup, view: VIEW } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const CELL = 500;
const COLUMNS = Math.ceil(setup.params.width / CELL) + 1;
const PATCH_TICKS = 3;
const REVIEW_TICKS = 12;

const Agent = schema({ x: t.uint16(), y: t.uint16() }, "Agent");
const World = schema({ agents: t.map(Agent).view() }, "World");
const cellOf = (value) => Math.max(0, Math.floor(value / CELL));
let steps = 0;

class StadiumRoom extends Room {
  /** By a prey's id, or a predator's negated. */
  #records = new Map();

  onCreate() {
    this.state = new World();
    this.simulation = createSimulation(setup);
    this.onMessage("view", (client, at) => client.userData.at = at);
    this.onMessage("place", (client, { x, y }) => {
      const { simulation } = this;
      if (client.userData.id) simulation.remove("predator", client.userData.id);
      simulation.place("predator", client.userData.id = simulation.claimId(), x, y);
      client.send("accepted", client.userData.id);
    });
    this.setFixedTimestep(() => {
      this.simulation.step();
      if (++steps % PATCH_TICKS !== 0) return;
      if (steps % REVIEW_TICKS === 0) this.#review();
      this.#each((key, x, y) => {
        const { agent, viewers } = this.#records.get(key) ?? {};
        if (viewers > 0) [agent.x, agent.y] = [Math.max(0, 2 * x), Math.max(0, 2 * y)];
      });
      this.broadcastPatch();
    }, 60);
    this.patchRate = null;
  }

  onJoin(client) {
    client.view = new StateView();
    client.userData = { seen: new Set() };
  }

  #each(visit) {
    const { prey, predators } = this.simulation;
    for (let row = 0; row < prey.count; row++) visit(prey.id[row], prey.x[row], prey.y[row]);
    for (let row = 0; row < predators.count; row++) {
      visit(-predators.id[row], predators.x[row], predators.y[row]);
    }
  }

  #review() {
    const cells = [];
    this.#each((key, x, y) => (cells[cellOf(y) * COLUMNS + cellOf(x)] ??= []).push({ key, x, y }));
    for (const { view, userData } of this.clients) {
      const { at, seen: before } = userData;
      if (at === undefined) continue;
      const seen = userData.seen = new Set();
      for (let row = cellOf(at.y); row <= cellOf(at.y + VIEW.height); row++) {
        for (let column = cellOf(at.x); column <= cellOf(at.x + VIEW.width); column++) {
          for (const { key, x, y } of cells[row * COLUMNS + column] ?? []) {
            if (x < at.x || x > at.x + VIEW.width || y < at.y || y > at.y + VIEW.height) continue;
            seen.add(key);
            if (!before.delete(key)) view.add(this.#hold(key, 1).agent);
          }
        }
      }
      for (const key of before) view.remove(this.#hold(key, -1).agent);
    }
    for (const [key, { viewers }] of this.#records) {
      if (viewers > 0) continue;
      this.#records.delete(key);
      this.state.agents.delete(String(key));
    }
  }

  #hold(key, change) {
    if (!this.#records.has(key)) {
      this.#records.set(key, { agent: new Agent({ x: 0, y: 0 }), viewers: 0 });
      this.state.agents.set(String(key), this.#records.get(key).agent);
    }
    const record = this.#records.get(key);
    record.viewers += change;
    return record;
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("flock", StadiumRoom);
await server.listen(0, "127.0.0.1");
await announce(transport.server.address().port);
