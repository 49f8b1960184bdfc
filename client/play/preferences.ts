import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { ModelInfo } from "../../shared/engine/model.ts";
import type { KeyValueStore } from "../api/storage.ts";
import type { DrawOptions } from "../render/layers/render_state.ts";

/** The parts of the picture that the viewer switches on and off. */
export type Choice = "trails" | "names";

/** The viewer's drawing options, remembered between visits. */
export class Preferences {
  readonly style: ReadonlySignal<DrawOptions>;
  /** The ways in which the model's prey can be coloured. */
  readonly colourings: ReadonlySignal<readonly DrawOptions["colourBy"][]>;
  readonly #chosen: Signal<Record<string, unknown>>;

  constructor(
    private readonly store: KeyValueStore,
    private readonly model: ReadonlySignal<ModelInfo | null>,
  ) {
    const query = matchMedia("(prefers-reduced-motion: reduce)");
    const calm = signal(query.matches);
    query.addEventListener("change", () => calm.value = query.matches);
    this.#chosen = signal(Object(store.read("style")));
    this.colourings = computed(() =>
      model.value?.channels.prey.some(({ name }) => name === "group")
        ? ["plain", "heading", "group"]
        : ["plain", "heading"]
    );
    this.style = computed(() => {
      const { trails = !calm.value, names = true, [this.#colourKey]: wanted } = this.#chosen.value;
      const colourBy = this.colourings.value.find((each) => each === wanted) ??
        model.value?.style.colourBy ?? "plain";
      return { trails: !!trails, colourBy, names: !!names, calm: calm.value };
    });
  }

  choose(choice: Choice, on: boolean): void {
    this.#keep(choice, on);
  }

  /** Chooses the colouring for this model alone. */
  colourBy(colouring: DrawOptions["colourBy"]): void {
    this.#keep(this.#colourKey, colouring);
  }

  get #colourKey(): string {
    return `colour:${this.model.value?.id}`;
  }

  #keep(key: string, value: unknown): void {
    this.#chosen.value = { ...this.#chosen.value, [key]: value };
    this.store.write("style", this.#chosen.value);
  }
}
