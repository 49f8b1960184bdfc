import { signal } from "@preact/signals";
import { InputError } from "../../shared/engine/errors.ts";
import { tabStore } from "../api/storage.ts";
import { type Design, fitsAddress, fragmentOf } from "./design.ts";
import { EXAMPLES } from "./examples.ts";
import { linkedDesign } from "./form/suggestions.ts";
import type { Plan } from "./plans/plan.ts";
import { planFor } from "./plans/plan_for.ts";
import { Experiment } from "./running/experiment.ts";
import * as stored from "./store/stored.ts";

/** Safari refuses to change the address more than about three times a second. */
const ADDRESS_MS = 400;
/** Results that took longer than this, and are not stored, are dropped only after a confirmation. */
const CONFIRM_AFTER_SECONDS = 60;

/** What a tab remembers. `history.state` would not do: a reload that races an edit loses it. */
interface TabState {
  readonly tab: string;
  /** The id of the experiment on show. */
  readonly experiment?: string;
}

const newTab = (): string => Math.random().toString(36).slice(2);

function wasReloaded(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload";
}

const addressOf = (design: Design): string => fitsAddress(design) ? fragmentOf(design) : "#";

/** The design in the form and the experiment on show, both of which outlast the page. */
export class Session {
  readonly design = signal(linkedDesign(location.hash) ?? EXAMPLES[0].design);
  readonly experiment = signal<Experiment | null>(null);
  /** Whether the user has changed anything since the page loaded. */
  touched = false;
  readonly #tabState = tabStore.read("lab") as TabState | null;
  #tab = this.#tabState?.tab ?? newTab();
  #timer?: ReturnType<typeof setTimeout>;

  /** Restores this tab's state, or else the latest tab's, unless a link gives a design. */
  async restore(): Promise<void> {
    const link = linkedDesign(location.hash);
    const [draft] = await Promise.all([
      stored.storedDraft(),
      stored.loadCells(),
      stored.refreshExperiments(),
    ]);
    const own = draft?.tab === this.#tab;
    const resumed = link === null || wasReloaded() ||
      own && addressOf(draft.design) === addressOf(link);
    const [latest] = stored.storedExperiments.value;
    const id = this.#tabState ? this.#tabState.experiment : latest?.id;
    const shown = resumed && id !== undefined ? await stored.storedDesign(id) : undefined;
    if (this.touched) return;
    if (shown) this.#showStored(shown);
    // The address lags behind the form, and cannot hold long rows.
    if (resumed && draft && (link === null || own)) {
      this.design.value = draft.design;
      this.#updateAddress();
    } else {
      // A reload must not take this tab's earlier draft for the link's design.
      if (!resumed) this.#tab = newTab();
      this.#saveTabState();
    }
  }

  /** Whether leaving would lose much work. */
  get hasUnsavedWork(): boolean {
    const experiment = this.experiment.value;
    return !!experiment?.preview.value?.storageProblem &&
      experiment.seconds > CONFIRM_AFTER_SECONDS;
  }

  edit(design: Design): void {
    this.touched = true;
    this.design.value = design;
    this.#saveTabState();
    stored.storeDraft({ tab: this.#tab, design });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#updateAddress(), ADDRESS_MS);
  }

  run(design: Design, plan: Plan): void {
    if (!this.#mayLeave()) return;
    this.edit(design);
    this.#show(new Experiment(design, plan));
    this.#updateAddress();
  }

  /** Shows a stored experiment as far as it got, with its design in the form. It runs nothing. */
  async reopen(id: string): Promise<void> {
    const design = await stored.storedDesign(id);
    if (design === undefined) return stored.refreshExperiments();
    if (id === this.experiment.value?.id) return this.edit(design);
    if (!this.#mayLeave()) return;
    this.edit(design);
    this.#showStored(design);
    this.#updateAddress();
  }

  delete(id: string): Promise<void> {
    if (id === this.experiment.value?.id) this.#show(null);
    return stored.deleteStored(id);
  }

  deleteAll(): Promise<void> {
    this.#show(null);
    this.design.value = EXAMPLES[0].design;
    this.#updateAddress();
    return stored.deleteAllStored();
  }

  #mayLeave(): boolean {
    return !this.hasUnsavedWork || confirm("Leave this experiment? Its results will be lost.");
  }

  #showStored(design: Design): void {
    try {
      this.#show(new Experiment(design, planFor(design), "opening"));
    } catch (error) {
      // An upgrade has made it invalid. The form says why.
      if (!(error instanceof InputError)) throw error;
    }
  }

  #show(experiment: Experiment | null): void {
    this.experiment.value?.close();
    this.experiment.value = experiment;
  }

  #saveTabState(): void {
    const state: TabState = { tab: this.#tab, experiment: this.experiment.value?.id };
    tabStore.write("lab", state);
  }

  #updateAddress(): void {
    clearTimeout(this.#timer);
    this.#saveTabState();
    history.replaceState(null, "", addressOf(this.design.value));
  }
}
