/** What the lab keeps on this device, in IndexedDB. The page and its job's worker both open it. */
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { Json } from "../../../shared/lab/task.ts";
import type { Design } from "../design.ts";

/** Beyond either limit, the experiments that were opened longest ago are deleted. */
export const MAX_EXPERIMENTS = 100;
export const MAX_STORED_BYTES = 250_000_000;
const VERSION = 1;

export interface StoredExperiment {
  /** The fingerprint of its job's identity. */
  readonly id: string;
  readonly title: string;
  readonly done: number;
  readonly tasks: number;
  /** Of its design and its runs, as JSON. */
  readonly bytes: number;
  /** In milliseconds since 1970. */
  readonly openedAt: number;
}

export interface StoredRun {
  readonly experiment: string;
  /** See `resultKey`. */
  readonly key: string;
  readonly result: Json;
}

/** The form as it was last left. */
export interface Draft {
  /** The tab that it was left in. */
  readonly tab: string;
  readonly design: Design;
}

interface Schema extends DBSchema {
  experiments: { key: string; value: StoredExperiment };
  /** By experiment. They are apart because rows can be long. */
  designs: { key: string; value: Design };
  runs: { key: [experiment: string, key: string]; value: StoredRun; indexes: { key: string } };
  draft: { key: "latest"; value: Draft };
  /** The rows that were last typed, pasted or chosen. */
  cells: { key: "latest"; value: string };
}

const EXPERIMENT_STORES = ["experiments", "designs", "runs"] as const;
export type Change = IDBPTransaction<Schema, typeof EXPERIMENT_STORES, "readwrite">;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

/** Rejects where the browser bars storage. */
export async function database(): Promise<IDBPDatabase<Schema>> {
  // Servers under different paths of one origin each have their own.
  const name = `hoik-lab:${new URL(".", location.href).pathname}`;
  return await (opening ??= openDB<Schema>(name, VERSION, {
    upgrade(db) {
      db.createObjectStore("experiments", { keyPath: "id" });
      db.createObjectStore("runs", { keyPath: ["experiment", "key"] }).createIndex("key", "key");
      for (const name of ["designs", "draft", "cells"] as const) db.createObjectStore(name);
    },
    // A newer page in another tab is waiting to upgrade it.
    blocking: () => opening?.then((db) => db.close()),
    terminated: () => opening = undefined,
  }));
}

/** Changes the experiments in one transaction. Resolves once that is committed. */
export async function change<T>(work: (change: Change) => Promise<T>): Promise<T> {
  const transaction = (await database()).transaction(EXPERIMENT_STORES, "readwrite");
  const [result] = await Promise.all([work(transaction), transaction.done]);
  return result;
}

/** The keys of one experiment's runs. An array sorts after every string. */
export const runsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

export async function deleteExperiment(change: Change, id: string): Promise<void> {
  await Promise.all([
    change.objectStore("experiments").delete(id),
    change.objectStore("designs").delete(id),
    change.objectStore("runs").delete(runsOf(id)),
  ]);
}

export const latestFirst = (a: StoredExperiment, b: StoredExperiment): number =>
  b.openedAt - a.openedAt;

/** Writes an experiment's entry, and deletes as many others as the limits demand. */
export async function putExperiment(change: Change, entry: StoredExperiment): Promise<void> {
  const experiments = change.objectStore("experiments");
  await experiments.put(entry);
  const others = (await experiments.getAll()).filter(({ id }) => id !== entry.id).sort(latestFirst);
  let { bytes } = entry;
  for (const [at, other] of others.entries()) {
    bytes += other.bytes;
    if (at + 1 >= MAX_EXPERIMENTS || bytes > MAX_STORED_BYTES) {
      await deleteExperiment(change, other.id);
    }
  }
}
