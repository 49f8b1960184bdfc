import { signal } from "@preact/signals";
import type { Params } from "../../shared/engine/params.ts";
import { arenaPath, call } from "./api.ts";
import type { ArenaState } from "./arena_state.ts";
import type { Shelf } from "./storage.ts";

/** A change to a running arena. */
export interface Edit {
  readonly params?: Params;
  readonly paused?: boolean;
}

/** The least time between two edits, so that dragging a slider does not flood every spectator. */
const EDIT_INTERVAL_MS = 120;

/** The host's rights, if this tab was opened by the host link. */
export class Host {
  /** Whether the server has accepted the token. */
  readonly active = signal(false);
  #token: string | null;
  #queued: Edit | null = null;
  #sending: Promise<void> | null = null;

  constructor(private readonly state: ArenaState, private readonly tab: Shelf) {
    const kept = tab.read("host");
    this.#token = typeof kept === "string" ? kept : null;
    this.#takeToken();
    addEventListener("hashchange", () => this.#takeToken() && this.#verify());
    state.client.on("status", (status) => status === "live" && this.#verify());
  }

  /** Edits the arena. Edits made in quick succession are merged. Resolves once all are answered. */
  edit(edit: Edit): Promise<void> {
    const params = edit.params && { params: { ...this.#queued?.params, ...edit.params } };
    this.#queued = { ...this.#queued, ...edit, ...params };
    return this.#sending ??= this.#send();
  }

  async #send(): Promise<void> {
    while (this.#queued !== null) {
      const body = JSON.stringify(this.#queued);
      this.#queued = null;
      const headers = { ...this.#credentials(), "Content-Type": "application/json" };
      const reply = await call(arenaPath(this.state.id), { method: "PATCH", headers, body });
      if (!reply.ok) this.state.notify(reply.message);
      await new Promise((resolve) => setTimeout(resolve, EDIT_INTERVAL_MS));
    }
    this.#sending = null;
  }

  /** Moves the token out of the address bar, where a projector would show it to the room. */
  #takeToken(): boolean {
    const given = location.hash.match(/^#host=(.*)$/)?.[1];
    if (given === undefined) return false;
    history.replaceState(null, "", location.pathname + location.search);
    // Only percent escapes are undone: a plus sign in a token stays one.
    this.#token = new URLSearchParams(`=${given.replace(/[+&]/g, encodeURIComponent)}`).get("");
    this.tab.write("host", this.#token);
    return true;
  }

  #credentials(): Record<string, string> {
    return { Authorization: `Bearer ${this.#token}` };
  }

  async #verify(): Promise<void> {
    if (this.#token === null) return;
    const reply = await call("api/host", { headers: this.#credentials() });
    if (!reply.ok && reply.status !== 401) return;
    this.active.value = reply.ok;
    if (reply.ok) return;
    this.#token = null;
    this.tab.write("host", null);
    this.state.notify("That host link is not valid for this server.");
  }
}
