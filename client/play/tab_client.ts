import { watchBrowserStore } from "../api/storage.ts";
import { ArenaClient } from "../net/client.ts";
import type { ClientOptions } from "../net/types.ts";
import type { ArenaState } from "./arena_state.ts";
import type { SeatStore } from "./seat_store.ts";

/**
 * The client of one tab. It joins as the browser's one player, and so takes the seat from any other
 * tab, but only when it is opened, shown or asked to: never by reconnecting in the background.
 */
export class TabClient extends ArenaClient {
  readonly #seats: SeatStore;
  /** Whether to join once the tab is shown. */
  #awaitsViewer = false;
  /** Whether it has a place in the queue, which a drop does not take away. */
  #queued = false;

  constructor(address: URL, options: ClientOptions, seats: SeatStore) {
    super(address, { ...options, resume: seats.savedSeat?.resume });
    this.#seats = seats;
    if (seats.savedSeat?.playing) this.#joinInView();
    document.addEventListener("visibilitychange", () => this.#awaitsViewer && this.#joinInView());
    this.on("seat", () => {
      this.#queued = false;
      this.#save();
    });
    this.on("queued", (place) => {
      if (place === null || this.#queued) return;
      this.#queued = true;
      seats.keep({ name: "", ...seats.savedSeat, resume: this.resume!, playing: true });
    });
    this.on("rename", () => seats.taken || this.#save());
    this.on("error", ({ reason }) => {
      const { savedSeat, taken } = seats;
      if (reason === "kicked" && savedSeat && !taken) seats.keep({ ...savedSeat, playing: false });
    });
  }

  override join(identity: { name?: string; resume?: string } = {}): void {
    this.#awaitsViewer = false;
    if (this.seat !== null) return;
    const { savedSeat } = this.#seats;
    super.join({ ...savedSeat && { name: savedSeat.name, resume: savedSeat.resume }, ...identity });
    if (savedSeat?.pendingName !== undefined) this.rename(savedSeat.pendingName);
  }

  /** Keeps what the page says about the seat true, as other tabs and the host act on it. */
  report({ joinBlock }: ArenaState): void {
    const seats = this.#seats;
    const giveWay = () => {
      if (!seats.taken) return;
      if (this.#holdsPlace) this.leave();
      joinBlock.value = seats.savedSeat?.playing ? "replaced" : null;
    };
    watchBrowserStore(seats.key, giveWay);
    // A frozen tab hears nothing from storage, and one that is cut off nothing from the server.
    this.on("open", () => this.#holdsPlace && giveWay());

    const appeal = () => joinBlock.value === "banned" && this.#joinInView();
    this.on("pardon", appeal);
    // The ban may have been lifted while there was no connection.
    this.on("status", (status) => status === "live" && appeal());
  }

  get #holdsPlace(): boolean {
    return this.seat !== null || this.#queued;
  }

  #joinInView(): void {
    if (document.hidden) this.#awaitsViewer = true;
    else this.join();
  }

  #save(): void {
    if (this.seat === null) return;
    this.#seats.keep({ ...this.seat, playing: true, pendingName: this.pendingName ?? undefined });
  }
}
