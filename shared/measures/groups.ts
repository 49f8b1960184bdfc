import type { KdTree } from "./kd_tree.ts";

/** The connected components of points that are linked to all others within a distance. */
export interface Groups {
  /** Each point's group, from 0. */
  readonly groupOf: Int32Array;
  readonly sizes: readonly number[];
}

/**
 * Finds the groups by union-find over pairs of the tree's nodes. A pair is passed over if it is too
 * far apart or already joined, so a dense clump costs no more than a sparse one.
 */
export function findGroups(tree: KdTree, distance: number): Groups {
  const { points, order, start, end, firstLeaf } = tree;
  // A root and its square may differ in the last bit, and a pair at the very distance is linked.
  const limit = distance * distance * (1 + 4 * Number.EPSILON);
  const parent = new Int32Array(points.count);
  for (let point = 0; point < points.count; point++) parent[point] = point;
  /** 1 for a node whose points are known to be in one group. */
  const joined = new Uint8Array(2 * firstLeaf);

  function root(point: number): number {
    while (parent[point] !== point) point = parent[point] = parent[parent[point]];
    return point;
  }
  const rootOfNode = (node: number) => root(order[start[node]]);

  function linkLeaves(a: number, b: number): void {
    for (let i = start[a]; i < end[a]; i++) {
      for (let j = a === b ? i + 1 : start[b]; j < end[b]; j++) {
        if (points.square(order[i], order[j]) > limit) continue;
        const one = root(order[i]), other = root(order[j]);
        parent[Math.max(one, other)] = Math.min(one, other);
      }
      tree.comparisons += end[b] - start[b];
    }
  }

  function linkBetween(a: number, b: number): void {
    if (joined[a] && joined[b] && rootOfNode(a) === rootOfNode(b)) return;
    if (tree.gap(a, b) > limit) return;
    if (a >= firstLeaf && b >= firstLeaf) return linkLeaves(a, b);
    const splitA = b >= firstLeaf || (a < firstLeaf && tree.diagonal(a) >= tree.diagonal(b));
    const split = splitA ? a : b, whole = splitA ? b : a;
    linkBetween(2 * split, whole);
    // Where a node's points all coincide, its second half is no nearer than its first.
    if (tree.diagonal(split) > 0) linkBetween(2 * split + 1, whole);
  }

  function linkWithin(node: number): void {
    if (node >= firstLeaf) {
      linkLeaves(node, node);
      let at = start[node];
      while (at < end[node] && root(order[at]) === rootOfNode(node)) at++;
      joined[node] = +(at === end[node]);
      return;
    }
    const left = 2 * node, right = left + 1;
    linkWithin(left);
    linkWithin(right);
    linkBetween(left, right);
    joined[node] = joined[left] & joined[right] & +(rootOfNode(left) === rootOfNode(right));
  }

  linkWithin(1);
  const groupOf = new Int32Array(points.count);
  const sizes: number[] = [];
  // A root is the lowest point of its group, so it is numbered before the rest.
  for (let point = 0; point < points.count; point++) {
    groupOf[point] = root(point) === point ? sizes.push(0) - 1 : groupOf[root(point)];
    sizes[groupOf[point]]++;
  }
  return { groupOf, sizes };
}
