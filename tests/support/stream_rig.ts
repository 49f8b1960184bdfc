import { arenaFrom } from "../../shared/arena/scenarios.ts";
import { resolveSetup } from "../../shared/models/setup.ts";
import { Broadcaster } from "../../shared/runtime/stream/broadcaster.ts";
import { ArenaMirror } from "../../shared/runtime/stream/mirror.ts";
import { Outlet } from "../../shared/runtime/stream/outlet.ts";
import { Publisher } from "../../shared/runtime/stream/publisher.ts";
import { LENGTH_PREFIXED, messagesIn } from "../../shared/runtime/transport.ts";
import { Listener } from "./peer.ts";

/** The parameters of a world with this many prey, at the study's density. */
export function atDensity(prey) {
  const scale = Math.sqrt(prey / 100);
  return { prey, width: Math.round(1400 * scale), height: Math.round(1000 * scale) };
}

/** The most bytes in any one second of a list of `{at, bytes}`. */
export function busiestSecond(writes) {
  let first = 0, total = 0, peak = 0;
  for (const { at, bytes } of writes) {
    total += bytes.length;
    while (writes[first].at < at - 1000) total -= writes[first++].bytes.length;
    peak = Math.max(peak, total);
  }
  return peak;
}

/** One connection of a rig. While `stalled`, what it is sent piles up. */
class Reader extends Listener {
  stalled = false;
  backlog = 0;
  /** Each write, with its time. */
  writes = [];
  onFrame = () => {};
  #unread = [];

  constructor(rig, decodes) {
    super(2);
    this.rig = rig;
    this.decodes = decodes;
  }

  write(bytes) {
    this.writes.push({ at: this.rig.now, bytes });
    this.#unread.push(bytes);
    this.backlog += bytes.length;
    if (!this.stalled) this.drain();
  }

  drain() {
    this.stalled = false;
    this.backlog = 0;
    for (const bytes of this.#unread.splice(0)) {
      if (!this.decodes) continue;
      for (const payload of messagesIn(bytes)) {
        this.receive(payload).forEach(this.onFrame);
      }
    }
  }

  look(view) {
    this.rig.broadcaster.setView(this.viewer, view);
  }

  get peak() {
    return busiestSecond(this.writes);
  }
}

/** An arena, its publisher and its broadcaster, with no worker, sockets or real time between them. */
export class StreamRig {
  now = 0;
  traffic = { bytes: 0, writes: 0, skips: 0 };
  /** Runs after each tick, before anything is sent. */
  onTick = () => {};
  /** Packets that a subscription takes to reach the publisher, as it does between threads. */
  lag = 1;
  #subscriptions = [];
  #packets = 0;
  /** In ticks at normal speed. */
  #time = 0;

  constructor(params = {}, { model, seed, limits, bundle, load } = {}) {
    this.arena = arenaFrom(resolveSetup({ model, params, seed }), limits);
    this.publisher = new Publisher(this.arena, { id: "main", epoch: "first" });
    this.mirror = new ArenaMirror(this.publisher.standing(), this.publisher.census());
    const options = {
      clock: { now: () => this.now },
      transport: LENGTH_PREFIXED,
      metrics: this,
      bundle,
      load,
    };
    this.broadcaster = new Broadcaster(this.mirror, options, (subscription) => {
      this.#subscriptions.push({ due: this.#packets + this.lag, subscription });
    });
  }

  attach({ seat = null, view, decodes = true } = {}) {
    const reader = new Reader(this, decodes);
    reader.viewer = this.broadcaster.attach(new Outlet(reader, this.traffic), seat);
    if (view) reader.look(view);
    return reader;
  }

  /** Runs for some packets, and calls `before` ahead of each. */
  run(packets, before = () => {}) {
    for (let packet = 0; packet < packets; packet++) {
      before(packet);
      while (this.#subscriptions[0]?.due <= this.#packets) {
        this.publisher.watch(this.#subscriptions.shift().subscription);
      }
      this.#packets++;
      this.#time += 1 / this.arena.settings.speed;
      this.now = (this.#time * 1000) / 60;
      this.packet = this.publisher.advance();
      this.onTick();
      this.broadcaster.ingest(this.mirror.apply(this.packet, this.broadcaster.spectators.size));
      this.broadcaster.deliver(() => {});
    }
  }
}

/** Drives an arena by commands, as the server does. */
export function commander(arena) {
  let seq = 0;
  let connections = 0;
  return {
    join(name = "", returning) {
      const connection = ++connections;
      const key = `key ${connection}`;
      const outcome = arena.apply({ type: "join", connection, key, name, returning });
      return { ...outcome, ...outcome.seat, key, connection };
    },
    leave: ({ id, connection }) => arena.apply({ type: "leave", player: id, connection }),
    place: (player, kind, x, y, number = ++seq, option = undefined) =>
      arena.apply({ type: "place", player: player?.id ?? null, seq: number, kind, x, y, option }),
    remove: (player, id, number = ++seq) =>
      arena.apply({ type: "remove", player: player?.id ?? null, seq: number, id }),
    advance(ticks) {
      for (let tick = 0; tick < ticks; tick++) arena.advance();
    },
  };
}
