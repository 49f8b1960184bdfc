import assert from "node:assert/strict";
import { AgentTable } from "../../../../shared/engine/agents.ts";
import { Body } from "../../../../shared/engine/body.ts";
import { wrap } from "../../../../shared/engine/flocking/geometry.ts";
import { FlockSimulation } from "../../../../shared/engine/flocking/simulation.ts";
import { TargetSearch } from "../../../../shared/engine/flocking/target_search.ts";
import { listBodies } from "../../../../shared/engine/state.ts";
import { Vector } from "../../../../shared/engine/vector.ts";
import { assertClose, xyz } from "../../../support/near.ts";

const PARAMS = {
  fearRadius: 10,
  fear: 1,
  predatorSpeed: 1,
  predatorTurn: 0.1,
  catchRadius: 0.5,
  predatorRest: 2,
  obstacleRadius: 4,
};

/** Prey that stand still in a periodic box, and respawn at (90, 90). */
class Statues extends FlockSimulation {
  constructor(points, { depth = 0, ...params } = {}) {
    super({ ...PARAMS, ...params }, 1, { width: 100, height: 100, depth, periodic: true }, 1);
    this.prey = new AgentTable(0, [], depth > 0 ? 3 : 2);
    points.forEach(([x, y, z], id) => {
      this.prey.add(id, x, y, 0, 0);
      if (depth > 0) this.prey.z[id] = z;
    });
  }
  movePrey() {}
  chooseTarget(from, nearest) {
    return new TargetSearch(this.prey, this.box, () => 0).find(from, nearest);
  }
  confine(body) {
    this.hazards.repel(body);
    wrap(body.position, this.box);
  }
  respawn(row) {
    this.prey.x[row] = this.prey.y[row] = 90;
  }
  put(kind, x, y) {
    this.place(kind, this.claimId(), x, y);
    return this;
  }
}

const at = (...coordinates) => new Vector().set(...coordinates);

Deno.test("fear fades with distance, by its power, and reaches across the seam", () => {
  const { hazards } = new Statues([]).put("predator", 98, 50).put("predator", 2, 60);
  assertClose(xyz(hazards.fear(new Vector(), at(2, 50), 1)), [0.6, 0, 0]);
  assertClose(xyz(hazards.fear(new Vector(), at(2, 50), 2)), [0.36, 0, 0]);
});

Deno.test("avoid is level, full inside an obstacle, and gone at twice its radius", () => {
  const { hazards } = new Statues([], { depth: 100 }).put("obstacle", 50, 50);
  const push = (y) => xyz(hazards.avoid(new Vector(), at(50, y, 70)));
  assertClose([50, 49, 56, 58].flatMap(push), [1, 0, 0, 0, -1, 0, 0, 0.5, 0, 0, 0, 0]);
});

Deno.test("a solid obstacle puts a body on its rim, and reflects only an inward velocity", () => {
  const { hazards } = new Statues([]).put("obstacle", 50, 50);
  for (const inward of [1, -1]) {
    const body = new Body();
    body.position.set(50, 51);
    body.velocity.set(2, inward);
    body.radius = 0.5;
    hazards.repel(body);
    assertClose([...xyz(body.position), ...xyz(body.velocity)], [50, 54.5, 0, 2, 1, 0]);
  }
});

Deno.test("a predator turns by its limit to the nearest prey, the lower id on a tie", () => {
  const world = new Statues([[50, 80], [50, 40], [50, 60]]).put("predator", 50, 50);
  world.step();
  const [{ x, y, target }] = listBodies(world.predators);
  assertClose([x, y, target], [50 + Math.cos(0.1), 50 - Math.sin(0.1), 2]);
  assert.deepEqual(world.inspect("predator", 1).neighbours.prey, [1]);
});

Deno.test("a catch respawns the prey, and the predator coasts for its rest", () => {
  const world = new Statues([[51.2, 50]]).put("predator", 50, 50);
  world.step();
  assert.deepEqual([world.events.count, world.events.x[0], world.prey.x[0]], [1, 51.2, 90]);
  const targets = [1, 2, 3].map(() => (world.step(), world.predators.fields.target[0]));
  assert.deepEqual(targets, [0, 0, 1]);
});

Deno.test("a catch radius of 0 turns catching off", () => {
  const world = new Statues([[51, 50]], { catchRadius: 0 }).put("predator", 50, 50);
  world.step();
  assert.deepEqual([world.events.count, world.predators.x[0]], [0, 51]);
});

Deno.test("in 3-D a predator enters at the height of the prey, or at mid-depth", () => {
  const height = (points) =>
    new Statues(points, { depth: 60 }).put("predator", 5, 5).predators.z[0];
  assertClose([height([[1, 1, 58], [1, 1, 6]]), height([])], [2, 30]);
});

Deno.test("pieces act in id order, in whatever order they entered", () => {
  const world = new Statues([[51, 50]]);
  for (const id of [3, 1, 2]) world.place("predator", id, 50, 50 + id / 100);
  assertClose(listBodies(world.predators).flatMap(({ id, y }) => [id, y]), [
    1,
    50.01,
    2,
    50.02,
    3,
    50.03,
  ]);
  world.step();
  assert.deepEqual([world.events.count, world.events.actor[0]], [1, 1]);
});

Deno.test("a fixed obstacle keeps its size and cannot be removed", () => {
  const world = new Statues([]).put("obstacle", 10, 10).put("obstacle", 30, 30);
  world.obstacles.fields.fixed[0] = 1;
  world.configure({ ...PARAMS, obstacleRadius: 7 });
  assert.deepEqual(listBodies(world.obstacles).map(({ size }) => size), [4, 7]);
  for (const id of [1, 2, 3]) world.remove("obstacle", id);
  assert.deepEqual(listBodies(world.obstacles).map(({ id }) => id), [1]);
});
