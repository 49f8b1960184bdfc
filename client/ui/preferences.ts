import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Style } from "../render/picture.ts";
import type { Shelf } from "./storage.ts";

/** The parts of the style that the viewer chooses. */
export type Choice = Exclude<keyof Style, "calm">;

/** How the viewer likes the arena drawn, remembered between visits. */
export class Preferences {
  readonly style: ReadonlySignal<Style>;
  readonly #chosen: Signal<Partial<Record<Choice, unknown>>>;

  constructor(private readonly shelf: Shelf) {
    const query = matchMedia("(prefers-reduced-motion: reduce)");
    const calm = signal(query.matches);
    query.addEventListener("change", () => calm.value = query.matches);
    this.#chosen = signal(Object(shelf.read("style")));
    this.style = computed(() => {
      const { trails = !calm.value, headings = false, names = true } = this.#chosen.value;
      return { trails: !!trails, headings: !!headings, names: !!names, calm: calm.value };
    });
  }

  choose(choice: Choice, on: boolean): void {
    this.#chosen.value = { ...this.#chosen.value, [choice]: on };
    this.shelf.write("style", this.#chosen.value);
  }
}
