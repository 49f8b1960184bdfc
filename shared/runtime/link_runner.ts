import type { RecordChanges, RecordOwner } from "../arena/record_table.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { Clock } from "./clock.ts";

export interface LinkHost {
  readonly clock: Clock;
  /** Gives the arena's people a new world. The runner is told of its run by `attach`. */
  reset(scenario: Scenario): Promise<unknown>;
  /** Resolves once the changes are durable. */
  save(changes: RecordChanges): Promise<void>;
  randomSeed(): number;
}

/**
 * What lessons and cups have in common. They belong to an arena's link and outlast its runs, keep
 * records of their own, and move it only as a host could, one thing at a time.
 */
export abstract class LinkRunner<Records extends RecordOwner, Host extends LinkHost> {
  #queue: Promise<unknown> = Promise.resolve();
  #saved: Promise<void> = Promise.resolve();

  constructor(protected readonly host: Host, public records: Records) {}

  protected inTurn(work: () => Promise<void> | undefined): Promise<void> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Changes that are made while a write is under way go together in the next. */
  protected save(): Promise<void> {
    const { records } = this;
    return this.#saved = this.#saved.catch(() => {}).then(async () => {
      const { changes } = records;
      if (changes.size === 0) return;
      records.changes = new Map();
      await this.host.save(changes).catch((error) => {
        records.changes = new Map([...changes, ...records.changes]);
        throw error;
      });
    });
  }

  /** Goes on from empty records, while `wipe` deletes what is stored. Call it in turn. */
  protected async startOver(empty: Records, wipe: () => Promise<void>): Promise<void> {
    const { records } = this;
    this.records = empty;
    await this.#saved.catch(() => {});
    await wipe().catch((error) => {
      this.records = records;
      throw error;
    });
  }
}
