import type { Results } from "../../../shared/lab/dispatcher.ts";
import type { Json } from "../../../shared/lab/task.ts";
import { isCurrent } from "../../../shared/lab/task_code.ts";
import type { Design } from "../design.ts";
import { experimentId, type Plan } from "../plans/plan.ts";
import {
  change,
  database,
  MAX_STORED_BYTES,
  putExperiment,
  runsOf,
  type StoredRun,
} from "./database.ts";

const bytesOf = (values: readonly unknown[]): number =>
  values.reduce((sum: number, value) => sum + JSON.stringify(value).length, 0);

function titleOf({ kind }: Design, { model, inputs, genes }: Plan): string {
  return kind === "evolve"
    ? `${model.title}: evolution of ${genes.join(", ")}`
    : `${model.title}: sweep over ${inputs.join(", ")}`;
}

/** One experiment's runs on this device. A run that another experiment has is copied from it. */
export class RunStore implements Results {
  /** Why runs are no longer kept, or "" while they are. The job goes on either way. */
  problem = "";
  /** Its runs by other code. They are deleted only once a new run takes their place. */
  #outdated: StoredRun[] = [];
  #outdatedCount = 0;
  #id = "";
  readonly #own = new Map<string, Json>();
  #unsaved: StoredRun[] = [];
  /** Whether a run or the count may have changed since the latest transaction read them. */
  #changed = false;
  #saving?: Promise<void>;

  /** @param done Gives how many of the job's tasks are done. */
  constructor(private readonly done: () => number) {}

  /** How many runs by other code it had when it was opened. */
  get outdated(): number {
    return this.#outdatedCount;
  }

  /** Lists the experiment if it is new, and loads its runs. Never rejects. */
  async open(design: Design, plan: Plan): Promise<void> {
    const id = this.#id = experimentId(plan);
    const runs = await change(async (change) => {
      const { done = 0, bytes = bytesOf([design]) } =
        await change.objectStore("experiments").get(id) ?? {};
      const [title, { tasks }] = [titleOf(design, plan), plan.job];
      await putExperiment(change, { id, title, done, tasks, bytes, openedAt: Date.now() });
      await change.objectStore("designs").put(design, id);
      return change.objectStore("runs").getAll(runsOf(id));
    }).catch((error) => void this.#fail(error)) ?? [];
    for (const run of runs) {
      if (isCurrent(run.key)) this.#own.set(run.key, run.result);
      else this.#outdated.push(run);
    }
    this.#outdatedCount = this.#outdated.length;
  }

  get(key: string): Json | undefined | Promise<Json | undefined> {
    return this.#own.has(key) || this.problem ? this.#own.get(key) : this.#copyFromOther(key);
  }

  set(key: string, result: Json): void {
    if (this.problem) return;
    this.#unsaved.push({ experiment: this.#id, key, result });
    this.save();
  }

  /** Resolves once every run so far is on the device, or `problem` says why not. */
  save(): Promise<void> {
    this.#changed = true;
    return this.#saving ??= (async () => {
      // Runs that end during one transaction share the next.
      do await this.#write().catch((error) => this.#fail(error)); while (
        this.#changed && !this.problem
      );
      this.#saving = undefined;
    })();
  }

  async #copyFromOther(key: string): Promise<Json | undefined> {
    const run = await database().then((db) => db.getFromIndex("runs", "key", key)).catch(() => {});
    if (!run) return undefined;
    this.set(key, run.result);
    return run.result;
  }

  async #write(): Promise<void> {
    if (this.problem) return;
    await change(async (change) => {
      const entry = await change.objectStore("experiments").get(this.#id);
      if (entry === undefined) return this.#stop("this experiment was deleted in another tab");
      const store = change.objectStore("runs");
      this.#changed = false;
      const unsaved = this.#unsaved.splice(0);
      const outdated = unsaved.length > 0 ? this.#outdated.splice(0) : [];
      const done = this.done();
      // Another tab may be running the same experiment.
      const held = await Promise.all(unsaved.map(({ key }) => store.count([this.#id, key])));
      const added = unsaved.filter((_, at) => held[at] === 0);
      const bytes = entry.bytes + bytesOf(added) - bytesOf(outdated);
      if (bytes > MAX_STORED_BYTES) return this.#stop("this experiment alone is over the limit");
      await Promise.all([
        ...added.map((run) => store.put(run)),
        ...outdated.map(({ key }) => store.delete([this.#id, key])),
        putExperiment(change, { ...entry, bytes, done }),
      ]);
    });
  }

  #fail(error: Error | null): void {
    const full = error?.name === "QuotaExceededError";
    this.#stop(full ? "the device has no room" : "the browser does not allow it");
  }

  #stop(problem: string): void {
    this.problem ||= problem;
    this.#unsaved = [];
  }
}
