import { type Points, shortest } from "./points.ts";

const LEAF_SIZE = 8;

/**
 * A balanced k-d tree. The models' grids are quadratic in a dense clump; a tree halves the points
 * however they lie. Node 1 is the root, and the children of node n are 2n and 2n + 1.
 */
export class KdTree {
  /** The points, such that each node's are the run from its `start` to its `end`. */
  order = new Int32Array(0);
  start = new Int32Array(0);
  end = new Int32Array(0);
  /** The first leaf. All leaves are equally deep. */
  firstLeaf = 1;
  /** How many distances to points and boxes have been taken since `rebuild`. */
  comparisons = 0;
  /** Each node's bounding box, as x, y and z in turn. */
  #low = new Float64Array(0);
  #high = new Float64Array(0);
  #best = 0;

  constructor(readonly points: Points) {}

  rebuild(): void {
    const { count } = this.points;
    for (this.firstLeaf = 1; this.firstLeaf * LEAF_SIZE < count;) this.firstLeaf *= 2;
    if (count > this.order.length) this.order = new Int32Array(this.points.id.length);
    const nodes = 2 * this.firstLeaf;
    if (nodes > this.start.length) {
      this.start = new Int32Array(nodes);
      this.end = new Int32Array(nodes);
      this.#low = new Float64Array(3 * nodes);
      this.#high = new Float64Array(3 * nodes);
    }
    for (let point = 0; point < count; point++) this.order[point] = point;
    this.comparisons = 0;
    this.#build(1, 0, count);
  }

  /** Each point's distance to the nearest other. Needs two points or more. */
  nearestDistances(): Float64Array {
    const distances = new Float64Array(this.points.count);
    for (let leaf = this.firstLeaf; leaf < 2 * this.firstLeaf; leaf++) {
      for (let at = this.start[leaf]; at < this.end[leaf]; at++) {
        const point = this.order[at];
        this.#best = Infinity;
        this.#search(leaf, point);
        for (let node = leaf; node > 1; node >>= 1) {
          if (this.#gapToPoint(node ^ 1, point) < this.#best) this.#search(node ^ 1, point);
        }
        distances[point] = Math.sqrt(this.#best);
      }
    }
    return distances;
  }

  /** The squared distance between two nodes' boxes. */
  gap(a: number, b: number): number {
    const low = this.#low, high = this.#high;
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      const i = 3 * a + axis, j = 3 * b + axis;
      const gap = axisGap(low[j] - high[i], high[j] - low[i], this.points.period[axis]);
      square += gap * gap;
    }
    this.comparisons++;
    return square;
  }

  /** The squared diagonal of a node's box. */
  diagonal(node: number): number {
    let square = 0;
    for (let at = 3 * node; at < 3 * node + 3; at++) {
      square += (this.#high[at] - this.#low[at]) * (this.#high[at] - this.#low[at]);
    }
    return square;
  }

  #gapToPoint(node: number, point: number): number {
    const { position, period } = this.points;
    let square = 0;
    for (let axis = 0; axis < 3; axis++) {
      const from = position[3 * point + axis], at = 3 * node + axis;
      const gap = axisGap(this.#low[at] - from, this.#high[at] - from, period[axis]);
      square += gap * gap;
    }
    this.comparisons++;
    return square;
  }

  #search(node: number, point: number): void {
    if (node >= this.firstLeaf) {
      for (let at = this.start[node]; at < this.end[node]; at++) {
        if (this.order[at] === point) continue;
        const square = this.points.square(point, this.order[at]);
        if (square < this.#best) this.#best = square;
      }
      this.comparisons += this.end[node] - this.start[node];
      return;
    }
    const left = this.#gapToPoint(2 * node, point), right = this.#gapToPoint(2 * node + 1, point);
    const nearer = 2 * node + +(right < left);
    if (Math.min(left, right) < this.#best) this.#search(nearer, point);
    if (Math.max(left, right) < this.#best) this.#search(nearer ^ 1, point);
  }

  #build(node: number, start: number, end: number): void {
    const { order, points: { position } } = this;
    this.start[node] = start;
    this.end[node] = end;
    let widest = 0, width = -1;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity, high = -Infinity;
      for (let at = start; at < end; at++) {
        const value = position[3 * order[at] + axis];
        if (value < low) low = value;
        if (value > high) high = value;
      }
      this.#low[3 * node + axis] = low;
      this.#high[3 * node + axis] = high;
      if (high - low > width) {
        widest = axis;
        width = high - low;
      }
    }
    if (node >= this.firstLeaf) return;
    const middle = (start + end) >> 1;
    if (width > 0) this.#select(start, end - 1, middle, widest);
    this.#build(2 * node, start, middle);
    this.#build(2 * node + 1, middle, end);
  }

  /** Hoare's selection, with scattered pivots so that no regular arrangement is its worst case. */
  #select(left: number, right: number, rank: number, axis: number): void {
    const { order, points: { position } } = this;
    for (let draw = rank; left < right;) {
      draw = (Math.imul(draw, 1664525) + 1013904223) | 0;
      const pivot = position[3 * order[left + (draw >>> 8) % (right - left + 1)] + axis];
      let i = left, j = right;
      while (i <= j) {
        while (position[3 * order[i] + axis] < pivot) i++;
        while (position[3 * order[j] + axis] > pivot) j--;
        if (i > j) break;
        const held = order[i];
        order[i++] = order[j];
        order[j--] = held;
      }
      if (j < rank) left = i;
      if (rank < i) right = j;
    }
  }
}

/** The shortest distance along one axis, for offsets that lie anywhere from `low` to `high`. */
function axisGap(low: number, high: number, period: number): number {
  if (low <= 0 && high >= 0) return 0;
  return Math.min(Math.abs(shortest(low, period)), Math.abs(shortest(high, period)));
}
