import assert from "node:assert/strict";
import { arenaFrom } from "../../../shared/arena/scenarios.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { resolveScenario } from "../../../shared/scenario/scenario.ts";

for (const { info } of MODELS) {
  Deno.test(`in ${info.id}, the prey that a predator reacts to are within its vision`, () => {
    const arena = arenaFrom(resolveScenario({ model: info.id, seed: 1 }));
    const { simulation } = arena;
    const { width, height, depth, periodic } = arena.model.space(arena.params);
    const gap = (a, b, side) => Math.min(Math.abs(a - b), periodic ? side - Math.abs(a - b) : 1e9);
    const id = simulation.claimId();
    simulation.place("predator", id, 0.05 * width, 0.05 * height);
    for (let step = 0; step < 20; step++) {
      simulation.step();
      const seen = simulation.inspect("predator", id);
      for (const prey of seen.neighbours.prey) {
        const { x, y, z = 0 } = simulation.inspect("prey", prey);
        const far = Math.hypot(
          gap(x, seen.x, width),
          gap(y, seen.y, height),
          gap(z, seen.z ?? 0, depth),
        );
        assert.ok(far <= seen.vision.radius, `${far} is beyond ${seen.vision.radius}`);
      }
    }
  });
}
