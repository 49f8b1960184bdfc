import { effect, signal } from "@preact/signals";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { Page } from "../play/page.ts";
import { Theme } from "../render/theme/theme.ts";
import { ReplayPlayer } from "./player.ts";
import { RewindBuffer } from "./rewind_buffer.ts";
import type { TimelineMark } from "./source.ts";

/** Rewinding starts this far back. */
const FIRST_LEAP = 10 * TICKS_PER_SECOND;
/** With less than this, there is nothing to go back to. */
const LEAST_SPAN = TICKS_PER_SECOND / 2;

/** Switches a page's renderer to the last minute, and back to the present. */
export class Rewinder {
  /** The minute before the viewer rewound. Null while they are live. */
  readonly past = signal<
    { readonly replay: ReplayPlayer; readonly marks: readonly TimelineMark[] } | null
  >(
    null,
  );
  /** Whether there is anything to go back to. */
  readonly ready = signal(false);
  readonly #buffer: RewindBuffer;
  /** By model, since the host may have switched it within the minute. */
  readonly #themes = new Map<string, Theme>();

  constructor(private readonly page: Pick<Page, "client" | "state" | "renderer">) {
    const { client, state } = page;
    this.#buffer = new RewindBuffer(client);
    client.on("stream", () => this.ready.value = this.#buffer.span >= LEAST_SPAN);
    effect(() => {
      const model = state.model.value;
      if (model !== null) this.#themes.set(model.id, state.theme.value!);
    });
  }

  rewind(): void {
    const source = this.#buffer.source();
    const replay = new ReplayPlayer(source, source.to - FIRST_LEAP);
    replay.seat = this.page.client.seat;
    replay.playing.value = true;
    replay.on("roster", ({ arena, file }) => {
      replay.theme = file ? new Theme(file.info.style) : this.#themes.get(arena.model) ?? null;
    });
    replay.on("end", () => this.goLive());
    this.past.value = { replay, marks: source.marks };
    this.page.renderer.show(replay);
  }

  goLive(): void {
    this.past.value = null;
    this.page.renderer.show();
  }
}
