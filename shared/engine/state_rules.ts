/** What each column of a saved state may hold, and the check that one from outside must pass. */
import { InputError } from "./errors.ts";
import { LAYERS, type StateRules, type ValueRule } from "./model.ts";
import type { Column, Snapshot } from "./snapshot.ts";

export function wholeUpTo(max: number): ValueRule {
  return { min: 0, max, whole: true };
}

export const FLAG: ValueRule = wholeUpTo(1);
export const COUNT: ValueRule = wholeUpTo(1e12);
/** Far beyond any world, and its square is still finite in single precision. */
export const REAL: ValueRule = { min: -1e12, max: 1e12 };

const VELOCITY: ValueRule = { min: -1e6, max: 1e6 };
/** Ids have 32 bits, and a piece's 31. These leave as many again for those still to come. */
const PREY_ID = wholeUpTo(2 ** 31);
const PIECE_ID: ValueRule = { ...wholeUpTo(2 ** 30), min: 1 };

/** The columns that mean the same in every model. */
const COMMON_RULES: StateRules = {
  "prey.id": PREY_ID,
  "*.id": PIECE_ID,
  "*.x": REAL,
  "*.y": REAL,
  "*.z": REAL,
  "*.vx": VELOCITY,
  "*.vy": VELOCITY,
  "*.vz": VELOCITY,
  "*.size": { min: 0, max: 1e6 },
  "*.wild": FLAG,
  "predators.target": wholeUpTo(PREY_ID.max + 1),
  random: { min: -(2 ** 31), max: 2 ** 31 - 1, whole: true },
  seed: wholeUpTo(2 ** 32 - 1),
  steps: COUNT,
  nextPieceId: PIECE_ID,
  nextPreyId: PREY_ID,
};

export function misfit(why: string): InputError {
  return new InputError(`The saved state does not fit this world: ${why}.`, "invalid_state");
}

/** The population that a column belongs to, if any. */
export function layerOf(name: string): string | undefined {
  return LAYERS.find((layer) => name.startsWith(`${layer}.`));
}

function checkValues(name: string, column: Column, rules: StateRules): void {
  const rule = rules[name] ?? rules[name.replace(/^\w+\./, "*.")];
  if (rule === undefined) throw new Error(`The model gives no rule for its column "${name}".`);
  const { min, max, whole } = rule;
  for (const value of column) {
    if (value >= min && value <= max && (!whole || Number.isInteger(value))) continue;
    const wanted = `${whole ? "a whole number" : "a finite number"} from ${min} to ${max}`;
    throw misfit(`"${name}" holds ${value}, where ${wanted} is expected`);
  }
}

/** The columns share no id, and use none that the column `counter`, if there is one, has yet to give. */
function checkIds(snapshot: Snapshot, names: readonly string[], counter: string): void {
  const next = snapshot[counter]?.[0] ?? Infinity;
  const seen = new Map<number, string>();
  for (const name of names) {
    for (const id of snapshot[name]) {
      if (id >= next) throw misfit(`"${name}" holds ${id}, which is not below "${counter}"`);
      if (seen.has(id)) throw misfit(`"${name}" holds ${id}, which "${seen.get(id)}" has already`);
      seen.set(id, name);
    }
  }
}

/**
 * Throws an `InputError` that names the first column which no run of the model could have made.
 *
 * @param fresh The state of a new world with the same parameters.
 * @param rules For the columns that are the model's own.
 */
export function checkState(snapshot: Snapshot, fresh: Snapshot, rules: StateRules): void {
  const all = { ...COMMON_RULES, ...rules };
  for (const [name, column] of Object.entries(snapshot)) {
    if (layerOf(name) === undefined && column.length !== fresh[name].length) {
      throw misfit(`"${name}" has ${column.length} values, not ${fresh[name].length}`);
    }
    checkValues(name, column, all);
  }
  // The generator would give nothing but zeros, and a draw that is retried would never end.
  if (snapshot.random.every((word) => word === 0)) throw misfit('"random" is all zeros');
  checkIds(snapshot, ["predators.id", "obstacles.id"], "nextPieceId");
  checkIds(snapshot, ["prey.id"], "nextPreyId");
}

/** The name of the first column that holds NaN or an infinity, if any does. */
export function nonFiniteColumn(snapshot: Snapshot): string | undefined {
  return Object.keys(snapshot).find((name) => !snapshot[name].every(Number.isFinite));
}
