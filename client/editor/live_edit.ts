import { computed, effect, signal, untracked } from "@preact/signals";
import { plainLines } from "../../shared/text/model_text.ts";
import { arenaPath, send } from "../api/api.ts";
import { SCRATCH_ARENA } from "../api/backend.ts";
import { isHost, verifyHost } from "../api/host_rights.ts";
import { arenaRef, mayRestart } from "../host/arena_actions.ts";
import { isolated } from "../kit/format.ts";
import type { ArenaState } from "../play/arena_state.ts";
import { check } from "./check.ts";
import type { ModelDocument } from "./document.ts";

/** The least time between two edits of a shared arena, since everyone in it is sent each text. */
const SHARED_INTERVAL_MS = 200;

/** Keeps an arena's model and the editor's text the same, whichever of them changes. */
export class LiveEdit {
  readonly shared: boolean;
  readonly mayEdit = computed(() => !this.shared || isHost.value);
  /** Whether each valid text is applied as it is typed. */
  readonly automatic = signal(true);
  /** Whether the model was changed elsewhere while this text had edits. Nothing is applied then. */
  readonly conflict = signal(false);
  /** Why the arena did not take a text that compiles. */
  readonly refusal = signal<{ readonly source: string; readonly message: string } | null>(null);
  /** The arena's model file, as the editor would hold it. */
  readonly running = computed(() => this.state.source.value && plainLines(this.state.source.value));
  readonly applied = computed(() => this.running.value === this.document.text.value);
  /** The arena's text that the editor's was made from. */
  readonly base = signal<string | null>(null);

  /** Texts that have been sent, and that the arena has yet to announce. */
  #sent: string[] = [];
  #busy = false;
  #wanted = false;

  constructor(
    private readonly document: ModelDocument,
    private readonly state: ArenaState,
    base: string | null,
  ) {
    this.shared = state.id !== SCRATCH_ARENA;
    this.base.value = base;
    effect(() => {
      const running = this.running.value;
      if (running !== null) untracked(() => this.#follow(running));
    });
    const ready = computed(() =>
      this.automatic.value && this.mayEdit.value && !this.conflict.value &&
      state.status.value === "live" && this.running.value !== null
    );
    effect(() =>
      void (ready.value && document.checked.value.info && untracked(() => this.#push()))
    );
  }

  /** Applies the text now, over any change from elsewhere. A built-in model is replaced. */
  async apply(): Promise<void> {
    if (!this.mayEdit.value) return;
    this.document.checkNow();
    if (this.running.value === null) return void await this.open(this.document.text.value);
    this.conflict.value = false;
    await this.#push();
  }

  /** Goes over to the arena's text. The editor's stays among the drafts. */
  takeArenas(): void {
    this.document.open(this.base.value = this.running.value!);
    this.conflict.value = false;
  }

  /** Opens another model, in a new world if it compiles. Resolves to false if the host declines. */
  async open(given: string): Promise<boolean> {
    const source = plainLines(given);
    const { info } = check(source);
    if (info !== undefined) {
      const title = `Put “${isolated(info.title)}” into this arena?`;
      if (!await mayRestart(arenaRef(this.state), title, "Switch")) return false;
    }
    // The request comes first, or the text would be applied as an edit of the old world.
    const request = info && this.#send("POST", "/reset", source);
    this.document.open(source);
    this.conflict.value = false;
    await request;
    return true;
  }

  #follow(running: string): void {
    const own = this.#sent.indexOf(running);
    this.#sent = own < 0 ? [] : this.#sent.slice(own + 1);
    const [text, base] = [this.document.text.value, this.base.value];
    if (own >= 0 || running === text || running === base) {
      this.base.value = running;
      this.conflict.value = false;
    } else if (text === base || !this.shared) this.takeArenas();
    else this.conflict.value = true;
  }

  /** Sends the latest text that compiles, one request at a time. */
  async #push(): Promise<void> {
    this.#wanted = true;
    if (this.#busy) return;
    this.#busy = true;
    while (this.#wanted && !this.conflict.value) {
      this.#wanted = false;
      const { source, info } = this.document.checked.value;
      if (info === undefined || source === (this.#sent.at(-1) ?? this.running.value)) continue;
      const rest = this.shared && new Promise((resolve) => setTimeout(resolve, SHARED_INTERVAL_MS));
      await Promise.all([this.#send("PATCH", "", source), rest]);
    }
    this.#busy = false;
  }

  async #send(method: string, below: string, source: string): Promise<void> {
    this.#sent.push(source);
    const reply = await send(method, arenaPath(this.state.id) + below, { source });
    this.refusal.value = reply.ok ? null : { source, message: reply.message };
    if (reply.ok) return;
    this.#sent = this.#sent.filter((each) => each !== source);
    if (reply.reason === "unauthorized") await verifyHost();
  }
}
