import { computed, effect } from "@preact/signals";
import type { Params } from "../../shared/engine/params.ts";
import type { FlatSettings } from "../../shared/rules/settings.ts";
import { arenaPath, send } from "../api/api.ts";
import { SCRATCH_ARENA } from "../api/backend.ts";
import { isHost, verifyHost } from "../api/host_rights.ts";
import type { ArenaState } from "./arena_state.ts";

/** A change to a running arena. */
export interface Edit {
  readonly params?: Params;
  readonly settings?: Partial<FlatSettings>;
  readonly paused?: boolean;
}

/** The least time between two edits, so that dragging a slider does not flood every spectator. */
const EDIT_INTERVAL_MS = 120;

/** What the host does to the arena on screen, if this tab was opened by the host link. */
export class HostControls {
  /** Whether the server has accepted the token, or else the arena is the editor's own. */
  readonly active = computed(() => isHost.value || this.state.id === SCRATCH_ARENA);
  #queued: Edit | null = null;
  #sending: Promise<void> | null = null;

  constructor(private readonly state: ArenaState) {
    state.client.on("status", (status) => status === "live" && verifyHost());
    // Only the host is told the pass, and of a failure, which starts another epoch.
    const epoch = computed(() => state.arena.value?.epoch);
    effect(() => void (isHost.value && epoch.value && state.loadSummary()));
  }

  /** Edits the arena. Edits made in quick succession are merged. Resolves once all are answered. */
  edit(edit: Edit): Promise<void> {
    const earlier = this.#queued;
    this.#queued = {
      ...earlier,
      ...edit,
      ...edit.params && { params: { ...earlier?.params, ...edit.params } },
      ...edit.settings && { settings: { ...earlier?.settings, ...edit.settings } },
    };
    return this.#sending ??= this.#send();
  }

  /** Takes one step, clears the pieces or starts a round. */
  act(action: "step" | "clear" | "round"): Promise<void> {
    return this.#request("POST", `/${action}`, {});
  }

  async #send(): Promise<void> {
    while (this.#queued !== null) {
      const edit = this.#queued;
      this.#queued = null;
      await this.#request("PATCH", "", edit);
      await new Promise((resolve) => setTimeout(resolve, EDIT_INTERVAL_MS));
    }
    this.#sending = null;
  }

  async #request(method: string, below: string, body: object): Promise<void> {
    const reply = await send(method, arenaPath(this.state.id) + below, body);
    if (reply.ok) return;
    if (reply.reason === "unauthorized") await verifyHost();
    else this.state.notify(reply.message);
  }
}
