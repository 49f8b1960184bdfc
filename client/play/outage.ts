import { type Signal, signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { ArenaClient } from "../net/client.ts";
import type { Interruption } from "../net/types.ts";

/** How long the notice of a reset stays once the client is back. */
const RESET_MS = 4000;
/** A longer delay overflows a timer. */
const MAX_DELAY_MS = 2 ** 31 - 1;

/** What is known about a lost connection, for the banners. */
export class Outage {
  /** Why the client is reconnecting. Null while it is not. */
  readonly cause: Signal<Interruption | null> = signal(null);
  /** Whether the host is resetting the arena, or has just done so. */
  readonly reset: Signal<boolean> = signal(false);
  /** Whether the viewer is a player whose seat and pieces the server must still have. */
  readonly placeKept: Signal<boolean> = signal(false);
  readonly #client: ArenaClient;
  /** When the server last heard us, in wall-clock time, which runs on while a phone sleeps. */
  #heardAt = 0;
  #expiryTimer: ReturnType<typeof setTimeout> | undefined;
  #resetTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(client: ArenaClient) {
    this.#client = client;
    client.on("latency", (roundTrip) => this.#heardAt = Date.now() - roundTrip);
    client.on("seat", () => this.#judgePlace());
    let rotated = false;
    client.on("error", ({ reason }) => rotated = reason === "rotated");
    client.on("retry", () => {
      clearTimeout(this.#resetTimer);
      this.cause.value = rotated ? "unseated" : client.interruption;
      rotated = false;
      this.reset.value = client.interruption === "reset";
      this.#judgePlace();
    });
    client.on("status", (status) => {
      if (status === "reconnecting") return;
      this.#heardAt = Date.now();
      this.cause.value = null;
      this.#judgePlace();
      if (this.reset.value) this.#resetTimer = setTimeout(() => this.reset.value = false, RESET_MS);
    });
  }

  /** A pause or a closed door may keep a seat for longer, but may have ended during the outage. */
  #judgePlace(): void {
    clearTimeout(this.#expiryTimer);
    const { roster, seat, status } = this.#client;
    this.placeKept.value = false;
    if (roster === null || seat === null || status !== "reconnecting") return;
    if (this.cause.value === "unseated") return;
    const { limits, settings } = roster.arena;
    // In a full arena, the next newcomer takes the seat of someone who is away. A scoped
    // roster does not tell whether it is full.
    if (roster.arena.scoped || roster.players.size >= limits.players) return;
    const lasts = (1000 * limits.expiry) / (TICKS_PER_SECOND * settings.speed);
    const left = this.#heardAt + lasts - Date.now();
    if (left <= 0) return;
    this.placeKept.value = true;
    this.#expiryTimer = setTimeout(() => this.#judgePlace(), Math.min(left, MAX_DELAY_MS));
  }
}
