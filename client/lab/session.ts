import { signal } from "@preact/signals";
import { InputError } from "../../shared/engine/errors.ts";
import { tabStore } from "../api/storage.ts";
import { type Design, designIn, fitsAddress, fragmentOf } from "./design.ts";
import { EXAMPLES } from "./examples.ts";
import type { Plan } from "./plans/plan.ts";
import { planFor } from "./plans/plan_for.ts";
import { Experiment } from "./running/experiment.ts";
import * as stored from "./store/stored.ts";

/** Safari refuses to change the address more than about three times a second. */
const ADDRESS_MS = 400;
/** Results that took longer than this, and are not stored, are not dropped without a question. */
const PRECIOUS_SECONDS = 60;

/** What a tab remembers. `history.state` would not do: a reload that races an edit loses it. */
interface Place {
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
  readonly design = signal(designIn(location.hash) ?? EXAMPLES[0].design);
  readonly experiment = signal<Experiment | null>(null);
  /** Whether the user has changed anything since the page loaded. */
  touched = false;
  readonly #place = tabStore.read("lab") as Place | null;
  #tab = this.#place?.tab ?? newTab();
  #timer?: ReturnType<typeof setTimeout>;

  /** Goes on where this tab left off, or else the latest one did, unless a link gives a design. */
  async restore(): Promise<void> {
    const link = designIn(location.hash);
    const [draft] = await Promise.all([
      stored.storedDraft(),
      stored.loadCells(),
      stored.refreshExperiments(),
    ]);
    const own = draft?.tab === this.#tab;
    const resumed = link === null || wasReloaded() ||
      own && addressOf(draft.design) === addressOf(link);
    const [latest] = stored.storedExperiments.value;
    const id = this.#place ? this.#place.experiment : latest?.id;
    const shown = resumed && id !== undefined ? await stored.storedDesign(id) : undefined;
    if (this.touched) return;
    if (shown) this.#showStored(shown);
    // The address lags behind the form, and cannot hold long rows.
    if (resumed && draft && (link === null || own)) {
      this.design.value = draft.design;
      this.#mark();
    } else {
      // A reload must not take this tab's earlier draft for the link's design.
      if (!resumed) this.#tab = newTab();
      this.#remember();
    }
  }

  /** Whether leaving would lose much work. */
  get precious(): boolean {
    const experiment = this.experiment.value;
    return !!experiment?.digest.value?.unstored && experiment.seconds > PRECIOUS_SECONDS;
  }

  edit(design: Design): void {
    this.touched = true;
    this.design.value = design;
    this.#remember();
    stored.storeDraft({ tab: this.#tab, design });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#mark(), ADDRESS_MS);
  }

  run(design: Design, plan: Plan): void {
    if (!this.#mayLeave()) return;
    this.edit(design);
    this.#show(new Experiment(design, plan));
    this.#mark();
  }

  /** Shows a stored experiment as far as it got, with its design in the form. It runs nothing. */
  async reopen(id: string): Promise<void> {
    const design = await stored.storedDesign(id);
    if (design === undefined) return stored.refreshExperiments();
    if (id === this.experiment.value?.id) return this.edit(design);
    if (!this.#mayLeave()) return;
    this.edit(design);
    this.#showStored(design);
    this.#mark();
  }

  delete(id: string): Promise<void> {
    if (id === this.experiment.value?.id) this.#show(null);
    return stored.deleteStored(id);
  }

  deleteAll(): Promise<void> {
    this.#show(null);
    this.design.value = EXAMPLES[0].design;
    this.#mark();
    return stored.deleteAllStored();
  }

  #mayLeave(): boolean {
    return !this.precious || confirm("Leave this experiment? Its results will be lost.");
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

  #remember(): void {
    const place: Place = { tab: this.#tab, experiment: this.experiment.value?.id };
    tabStore.write("lab", place);
  }

  #mark(): void {
    clearTimeout(this.#timer);
    this.#remember();
    history.replaceState(null, "", addressOf(this.design.value));
  }
}
