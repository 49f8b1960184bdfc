import { watchBrowserShelf } from "../api/storage.ts";
import { ArenaClient } from "../net/client.ts";
import type { ClientOptions } from "../net/types.ts";
import type { ArenaState } from "./arena_state.ts";
import type { SeatStore } from "./seat_store.ts";

/**
 * The client of one tab. It joins as the browser's one player, and so takes the seat from any other
 * tab, but only when it is opened, shown or asked to: never by reconnecting in the background.
 */
export class TabClient extends ArenaClient {
  readonly #keeper: SeatStore;
  /** Whether to join once the tab is shown. */
  #awaitsViewer = false;

  constructor(address: URL, options: ClientOptions, keeper: SeatStore) {
    super(address, { ...options, resume: keeper.ticket?.resume });
    this.#keeper = keeper;
    if (keeper.ticket?.playing) this.#joinInView();
    document.addEventListener("visibilitychange", () => this.#awaitsViewer && this.#joinInView());
    this.on("seat", () => this.#save());
    this.on("rename", () => keeper.taken || this.#save());
    this.on("error", ({ reason }) => {
      const { ticket, taken } = keeper;
      if (reason === "kicked" && ticket && !taken) keeper.keep({ ...ticket, playing: false });
    });
  }

  override join(identity: { name?: string; resume?: string } = {}): void {
    this.#awaitsViewer = false;
    if (this.seat !== null) return;
    const { ticket } = this.#keeper;
    super.join({ ...ticket && { name: ticket.name, resume: ticket.resume }, ...identity });
    if (ticket?.pendingName !== undefined) this.rename(ticket.pendingName);
  }

  /** Keeps what the page says about the seat true, as other tabs and the host act on it. */
  report({ barred }: ArenaState): void {
    const keeper = this.#keeper;
    const giveWay = () => {
      if (!keeper.taken) return;
      if (this.seat !== null) this.leave();
      barred.value = keeper.ticket?.playing ? "replaced" : null;
    };
    watchBrowserShelf(keeper.key, giveWay);
    // A frozen tab hears nothing from storage, and one that is cut off nothing from the server.
    this.on("open", () => this.seat !== null && giveWay());

    const appeal = () => barred.value === "banned" && this.#joinInView();
    this.on("pardon", appeal);
    // The pardon may have come while there was no connection.
    this.on("status", (status) => status === "live" && appeal());
  }

  #joinInView(): void {
    if (document.hidden) this.#awaitsViewer = true;
    else this.join();
  }

  #save(): void {
    if (this.seat === null) return;
    this.#keeper.keep({ ...this.seat, playing: true, pendingName: this.pendingName ?? undefined });
  }
}
