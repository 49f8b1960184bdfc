import { effect, signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { Page } from "../play/page.ts";
import type { Theme } from "../render/theme/theme.ts";
import { ReplayPlayer } from "./player.ts";
import type { Mark } from "./reel.ts";
import { RewindBuffer } from "./rewind_buffer.ts";

/** Rewinding starts this far back. */
const FIRST_LEAP = 10 * TICKS_PER_SECOND;
/** With less than this, there is nothing to go back to. */
const LEAST_SPAN = TICKS_PER_SECOND / 2;

/** Turns a page's stage to the last minute, and back to the present. */
export class Rewinder {
  /** The minute before the viewer rewound. Null while they are live. */
  readonly past = signal<{ readonly deck: ReplayPlayer; readonly marks: readonly Mark[] } | null>(
    null,
  );
  /** Whether there is anything to go back to. */
  readonly ready = signal(false);
  readonly #buffer: RewindBuffer;
  /** By model, since the host may have switched it within the minute. */
  readonly #themes = new Map<string, Theme>();

  constructor(private readonly page: Pick<Page, "client" | "state" | "stage">) {
    const { client, state } = page;
    this.#buffer = new RewindBuffer(client);
    client.on("stream", () => this.ready.value = this.#buffer.span >= LEAST_SPAN);
    effect(() => {
      const model = state.model.value;
      if (model !== null) this.#themes.set(model.id, state.theme.value!);
    });
  }

  rewind(): void {
    const reel = this.#buffer.reel();
    const deck = new ReplayPlayer(reel, reel.to - FIRST_LEAP);
    deck.seat = this.page.client.seat;
    deck.playing.value = true;
    deck.on("roster", ({ arena }) => deck.theme = this.#themes.get(arena.model) ?? null);
    deck.on("end", () => this.goLive());
    this.past.value = { deck, marks: reel.marks };
    this.page.stage.show(deck);
  }

  goLive(): void {
    this.past.value = null;
    this.page.stage.show();
  }
}
