import type { Agents } from "../../engine/agents.ts";
import type { Tally } from "../../engine/tally.ts";
import { polarization } from "../../measures/model_metrics.ts";
import type { Birds } from "./birds.ts";
import { ALARMED, LINKS } from "./constants.ts";

/** The most birds in a part that counts as an island. */
const ISLAND = 21;
/** These need a search of their own, which costs most of a step. */
const GRAPH_METRICS = ["components", "largestShare", "islands", "segregation"];

/** Takes a murmuration's metrics. With no birds each is 0. */
export class BirdMetrics {
  readonly #birds: Birds;
  /** A forest of the connected parts: each row's parent, or minus its part's size at a root. */
  readonly #parents: Int32Array;

  constructor(birds: Birds, capacity: number) {
    this.#birds = birds;
    this.#parents = new Int32Array(capacity);
  }

  addTo(tally: Tally): void {
    addFlight(tally, this.#birds.prey);
    if (GRAPH_METRICS.some((name) => tally.wants(name))) this.#addGraph(tally);
  }

  #addGraph(tally: Tally): void {
    const { count, fields: { group } } = this.#birds.prey;
    const links = this.#birds.links();
    const each = Math.min(LINKS, count - 1);
    const parents = this.#parents.fill(-1);
    let kin = 0;
    for (let row = 0; row < count; row++) {
      for (let i = 0; i < each; i++) {
        const other = links[LINKS * row + i];
        kin += +(group[other] === group[row]);
        this.#join(this.#rootOf(row), this.#rootOf(other));
      }
    }
    let components = 0;
    let islands = 0;
    let largest = 0;
    for (let row = 0; row < count; row++) {
      if (parents[row] >= 0) continue;
      components++;
      islands += +(-parents[row] <= ISLAND);
      largest = Math.max(largest, -parents[row]);
    }
    tally.add("components", components);
    tally.add("largestShare", largest / Math.max(1, count));
    tally.add("islands", islands);
    tally.add("segregation", kin / Math.max(1, each * count));
  }

  #rootOf(row: number): number {
    const parents = this.#parents;
    let root = row;
    while (parents[root] >= 0) root = parents[root];
    if (root !== row) parents[row] = root;
    return root;
  }

  #join(one: number, other: number): void {
    if (one === other) return;
    const parents = this.#parents;
    const larger = parents[one] <= parents[other] ? one : other;
    const smaller = one + other - larger;
    parents[larger] += parents[smaller];
    parents[smaller] = larger;
  }
}

function addFlight(tally: Tally, birds: Agents): void {
  const { count, vx, vy, fields: { alarm } } = birds;
  const z = birds.z!;
  const vz = birds.vz!;
  const divisor = Math.max(1, count);
  let heights = 0;
  for (let row = 0; row < count; row++) heights += z[row];
  const middle = heights / divisor;
  let spread = 0;
  let climb = 0;
  let alarmed = 0;
  for (let row = 0; row < count; row++) {
    const up = vz[row] * vz[row];
    spread += (z[row] - middle) * (z[row] - middle);
    if (up > 0) climb += up / (vx[row] * vx[row] + vy[row] * vy[row] + up);
    alarmed += +(alarm[row] > ALARMED);
  }
  tally.add("polarization", polarization(birds));
  tally.add("thickness", Math.sqrt(spread / divisor));
  tally.add("climb", Math.sqrt(climb / divisor));
  tally.add("alarmed", alarmed / divisor);
}
