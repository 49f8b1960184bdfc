import { CupPlaces } from "../../cup/places.ts";
import { TICKS_PER_SECOND } from "../../engine/clock.ts";
import type { Setup } from "../../models/setup.ts";
import type { ArenaInfo, Standing } from "../../protocol/messages.ts";
import { Roster } from "../../protocol/roster.ts";
import type { Packet, QueueState } from "./packet.ts";

/** How often the number of spectators is announced. */
const HEAD_COUNT_SECONDS = 0.5;

/** A copy of an arena's public state, outside its tick loop. Its packets keep it current. */
export class ArenaMirror {
  roster: Roster;
  tick: number;
  cupPlaces: CupPlaces = new CupPlaces();
  queue: QueueState = { tickets: [], called: 0 };
  #packets = 0;

  /** @param census Agents in each tile of level 0. */
  constructor(standing: Standing, public census: Uint32Array) {
    this.roster = new Roster(standing);
    this.tick = standing.tick;
  }

  get info(): ArenaInfo {
    return this.roster.arena;
  }

  /** The model, and the parameters as they are now. */
  get setup(): Setup {
    const { arena: { model, params, seed }, file } = this.roster;
    return { model, source: file?.source, params, seed };
  }

  standing(): Standing {
    return this.roster.standing(this.tick);
  }

  /** Goes on from another state of the same run, after packets were lost. */
  restart(standing: Standing, census: Uint32Array): void {
    this.roster = new Roster(standing);
    this.tick = standing.tick;
    this.census = census;
  }

  /** The packets in some real time, at the arena's speed. At least one. */
  packetsIn(seconds: number): number {
    return Math.max(1, Math.round(seconds * TICKS_PER_SECOND * this.info.settings.speed));
  }

  /** Takes in a packet, and returns it with the number of spectators if that is news. */
  apply(packet: Packet, spectators: number): Packet {
    const counting = this.#packets++ % this.packetsIn(HEAD_COUNT_SECONDS) === 0;
    if (counting && spectators !== this.roster.spectators) {
      packet = { ...packet, update: { ...packet.update, type: "update", spectators } };
    }
    if (packet.update) this.roster.apply(packet.update);
    if (packet.cupTable) this.cupPlaces = new CupPlaces(packet.cupTable);
    this.tick = packet.tick;
    this.queue = packet.queue ?? this.queue;
    this.census = packet.census ?? this.census;
    return packet;
  }
}
