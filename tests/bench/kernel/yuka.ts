import { Random } from "../../../shared/engine/random.ts";
import * as yuka from "../node_modules/yuka/build/yuka.module.js";

/**
 * Yuka's flocking in the same arena, with the same radius and speed: vehicles with its alignment,
 * cohesion and separation behaviours in an entity manager with a cell partition. It has no hoiks.
 *
 * @param across Cells along the arena's width. Yuka tests every cell in each query, so few are best.
 */
export function yukaFlock(
  { prey, width, height, preyVision, preySpeed },
  across,
) {
  const random = new Random(1);
  const manager = new yuka.EntityManager();
  const down = Math.round(across * height / width);
  // A spare ring keeps vehicles out of cell 0, in which Yuka files them again at every step.
  const padded = (length, cells) => length * (cells + 2) / cells;
  manager.spatialIndex = new yuka.CellSpacePartitioning(
    padded(width, across),
    1,
    padded(height, down),
    across + 2,
    1,
    down + 2,
  );
  const behaviours = [
    yuka.AlignmentBehavior,
    yuka.CohesionBehavior,
    yuka.SeparationBehavior,
  ]
    .map((Behaviour) => new Behaviour());
  for (let i = 0; i < prey; i++) {
    const vehicle = new yuka.Vehicle();
    vehicle.maxSpeed = 60 * preySpeed;
    vehicle.updateNeighborhood = true;
    vehicle.neighborhoodRadius = preyVision;
    vehicle.position.set(
      random.between(-0.5, 0.5) * width,
      0,
      random.between(-0.5, 0.5) * height,
    );
    vehicle.velocity.set(random.between(-1, 1), 0, random.between(-1, 1))
      .normalize()
      .multiplyScalar(vehicle.maxSpeed);
    for (const behaviour of behaviours) vehicle.steering.add(behaviour);
    manager.add(vehicle);
  }
  return {
    step() {
      manager.update(1 / 60);
      // Wrapping holds the density.
      for (const { position } of manager.entities) {
        position.x -= width * Math.round(position.x / width);
        position.z -= height * Math.round(position.z / height);
      }
    },
  };
}
