/** Snapshots as they are kept in files, and the checks that one from a file must pass. */
import type { Simulation } from "./model.ts";
import type { Column, Snapshot } from "./snapshot.ts";
import { checkState, layerOf, misfit } from "./state_rules.ts";

const TYPES = { f32: Float32Array, f64: Float64Array, u32: Uint32Array, i32: Int32Array } as const;
export type ColumnType = keyof typeof TYPES;

/** Each column's type, and its little-endian bytes. */
export type StoredSnapshot = Readonly<Record<string, readonly [ColumnType, Uint8Array]>>;

/** A copy that later steps leave alone. */
export function storeSnapshot(snapshot: Snapshot): StoredSnapshot {
  const types = Object.keys(TYPES) as ColumnType[];
  return Object.fromEntries(
    Object.entries(snapshot).map(([name, column]) => [name, [
      types.find((type) => column instanceof TYPES[type])!,
      new Uint8Array(column.buffer, column.byteOffset, column.byteLength).slice(),
    ]]),
  );
}

function readColumn(name: string, stored: StoredSnapshot[string] | undefined): Column {
  if (stored === undefined) throw misfit(`"${name}" is missing`);
  if (!Array.isArray(stored)) throw misfit(`"${name}" is not a list of numbers`);
  const [type, bytes] = stored as StoredSnapshot[string];
  const Type = Object.hasOwn(TYPES, type) ? TYPES[type] : undefined;
  if (!Type || !(bytes instanceof Uint8Array) || bytes.length % Type.BYTES_PER_ELEMENT !== 0) {
    throw misfit(`"${name}" is not a list of numbers`);
  }
  return new Type(new Uint8Array(bytes).buffer);
}

/** The columns that `fresh` has, with each population's all of one length. */
function readColumns(stored: StoredSnapshot, fresh: Snapshot, mostAgents: number): Snapshot {
  const snapshot = Object.fromEntries(
    Object.keys(fresh).map((name) => [name, readColumn(name, stored[name])]),
  );
  for (const [name, { length }] of Object.entries(snapshot)) {
    if (length > Math.max(mostAgents, fresh[name].length)) throw misfit(`"${name}" is too long`);
    const layer = layerOf(name);
    if (layer !== undefined && length !== snapshot[`${layer}.id`].length) {
      throw misfit(`"${name}" and "${layer}.id" differ in length`);
    }
  }
  return snapshot;
}

function restore(simulation: Simulation, snapshot: Snapshot): void {
  try {
    simulation.restore(snapshot);
  } catch (error) {
    throw misfit((error as Error).message.replace(/\.$/, ""));
  }
}

/**
 * Gives a new world a state from anywhere. Throws an `InputError` that names the column at fault if
 * the state cannot be that world's.
 *
 * @param mostAgents The most rows that one population may have.
 */
export function restoreStored(
  simulation: Simulation,
  stored: StoredSnapshot,
  mostAgents: number,
): void {
  const fresh = simulation.snapshot();
  const snapshot = readColumns(stored, fresh, mostAgents);
  checkState(snapshot, fresh, simulation.stateRules());
  restore(simulation, snapshot);
}

/**
 * Gives a new world a state that this model made, or that has passed `restoreStored`. Its values
 * are not judged, so a world that has outgrown the limits on imports still comes back.
 */
export function restoreTrusted(simulation: Simulation, stored: StoredSnapshot): void {
  restore(simulation, readColumns(stored, simulation.snapshot(), Infinity));
}
