/** The page's view of the database. Where the browser bars storage, it is as if that were empty. */
import { signal } from "@preact/signals";
import type { Design } from "../design.ts";
import {
  change,
  database,
  deleteExperiment,
  type Draft,
  latestFirst,
  type StoredExperiment,
} from "./database.ts";

/** The latest first. */
export const storedExperiments = signal<readonly StoredExperiment[]>([]);
/** The rows that were last typed, pasted or chosen. */
export const storedCells = signal<string | undefined>(undefined);

const ignore = () => undefined;

export async function loadCells(): Promise<void> {
  const cells = await database().then((db) => db.get("cells", "latest")).catch(ignore);
  storedCells.value ??= cells;
}

export async function refreshExperiments(): Promise<void> {
  const all = await database().then((db) => db.getAll("experiments")).catch(ignore);
  storedExperiments.value = all?.sort(latestFirst) ?? [];
}

export function storedDesign(id: string): Promise<Design | undefined> {
  return database().then((db) => db.get("designs", id)).catch(ignore);
}

export function storedDraft(): Promise<Draft | undefined> {
  return database().then((db) => db.get("draft", "latest")).catch(ignore);
}

export function storeDraft(draft: Draft): void {
  database().then((db) => db.put("draft", draft, "latest")).catch(ignore);
}

export function storeCells(cells: string): void {
  storedCells.value = cells;
  database().then((db) => db.put("cells", cells, "latest")).catch(ignore);
}

export async function deleteStored(id: string): Promise<void> {
  await change((change) => deleteExperiment(change, id)).catch(ignore);
  await refreshExperiments();
}

/** Deletes every experiment, the cells and the draft. */
export async function deleteAllStored(): Promise<void> {
  storedCells.value = undefined;
  await database().then((db) => Promise.all([...db.objectStoreNames].map((name) => db.clear(name))))
    .catch(ignore);
  await refreshExperiments();
}
