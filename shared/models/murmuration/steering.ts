import { Body } from "../../engine/body.ts";
import { clamp } from "../../engine/math.ts";
import { Vector } from "../../engine/vector.ts";
import { type Birds, findCentroids, type Sky } from "./birds.ts";
import * as rule from "./constants.ts";

const AVOIDANCE = 0.3;
/** Nearer to a threat than this, a bird's flight weakens instead of dividing by nothing. */
const TALONS = 0.5;

/** Sets `out` to the push away from every threat in range: as strong at any distance within it. */
export function flight(out: Vector, { params, hazards: { predators } }: Sky, at: Vector): Vector {
  out.set(0, 0);
  for (let row = 0; row < predators.count; row++) {
    const dx = at.x - predators.x[row];
    const dy = at.y - predators.y[row];
    const dz = at.z - predators.z![row];
    const square = dx * dx + dy * dy + dz * dz;
    if (square >= params.fearRadius * params.fearRadius) continue;
    const weight = params.fear / Math.max(Math.sqrt(square), TALONS);
    out.x += weight * dx;
    out.y += weight * dy;
    out.z += weight * dz;
  }
  return out;
}

/** Sets `out` to the push away from the obstacles. */
export function avoidance(out: Vector, { hazards }: Sky, at: Vector): Vector {
  return hazards.avoid(out, at).scale(AVOIDANCE);
}

/** The rules for one bird, term by term. The plain step and the inspector both use them. */
export class Steering {
  /** Named as in `ModelInfo.rules`. */
  readonly forces = {
    alignment: new Vector(),
    cohesion: new Vector(),
    separation: new Vector(),
    flock: new Vector(),
    roost: new Vector(),
    level: new Vector(),
    flight: new Vector(),
    avoidance: new Vector(),
  };
  /** The bird last considered, and its alarm after the step. */
  readonly body: Body = new Body();
  alarm = 0;
  readonly #sky: Sky;
  readonly #birds: Birds;
  readonly #centroids: Float64Array;
  readonly #other = new Body();

  constructor(sky: Sky, birds: Birds) {
    this.#sky = sky;
    this.#birds = birds;
    this.#centroids = new Float64Array(3 * (sky.params.groups + 1));
  }

  /** Takes in the flock as it now stands. */
  prepare(): void {
    findCentroids(this.#centroids, this.#birds.prey, this.#sky.params.groups);
  }

  /** Works out every term for one bird. Returns how many neighbours it left in `found`. */
  consider(row: number): number {
    const { nearNeighbours, farNeighbours } = this.#sky.params;
    const { position } = this.body.load(this.#birds.prey, row);
    const count = this.#birds.nearest(position, Math.max(nearNeighbours, farNeighbours), row);
    this.#heedNear(row, Math.min(count, nearNeighbours));
    this.#heedFar(Math.min(count, farNeighbours));
    this.#keepStation(row);
    flight(this.forces.flight, this.#sky, position);
    avoidance(this.forces.avoidance, this.#sky, position);
    return count;
  }

  #heedNear(row: number, count: number): void {
    const { params } = this.#sky;
    const { prey, found } = this.#birds;
    const { group, alarm } = prey.fields;
    const alignment = this.forces.alignment.set(0, 0);
    const separation = this.forces.separation.set(0, 0);
    let weights = 0;
    let loudest = 0;
    for (let i = 0; i < count; i++) {
      const other = this.#other.load(prey, found[i]);
      const weight = group[found[i]] === group[row] ? 2 : 1;
      alignment.add(other.velocity, weight);
      weights += weight;
      loudest = Math.max(loudest, alarm[found[i]]);
      const offset = other.position.add(this.body.position, -1);
      const square = offset.dot(offset);
      if (square >= params.separationRadius * params.separationRadius) continue;
      separation.add(offset, -params.separation / Math.max(square, rule.CONTACT * rule.CONTACT));
    }
    if (count > 0) alignment.scale(1 / weights).add(this.body.velocity, -1).scale(params.alignment);
    const heard = rule.ALARM_PASSED * loudest;
    const next = Math.max(rule.ALARM_KEPT * alarm[row], heard > rule.ALARMED ? heard : 0);
    this.alarm = next < rule.FAINTEST ? 0 : next;
  }

  #heedFar(count: number): void {
    const { prey: { x, y, z }, found } = this.#birds;
    const cohesion = this.forces.cohesion.set(0, 0);
    if (count === 0) return;
    for (let i = 0; i < count; i++) {
      cohesion.x += x[found[i]];
      cohesion.y += y[found[i]];
      cohesion.z += z![found[i]];
    }
    cohesion.scale(1 / count).add(this.body.position, -1).scale(this.#sky.params.cohesion);
  }

  #keepStation(row: number): void {
    const { flockPull, groupPull, width, height, roostRadius, verticalDamping } = this.#sky.params;
    const { flock, roost, level } = this.forces;
    const { position, velocity } = this.body;
    const middles = this.#centroids;
    const own = 3 * (this.#birds.prey.fields.group[row] + 1);
    const toGroup = this.#other.position.set(middles[own], middles[own + 1], middles[own + 2]);
    flock.set(middles[0], middles[1], middles[2]).add(position, -1).scale(flockPull);
    flock.add(toGroup.add(position, -1), groupPull);

    const distance = roost.set(width / 2 - position.x, height / 2 - position.y).length;
    roost.scale(distance > roostRadius ? rule.ROOST_PULL * (1 - roostRadius / distance) : 0);
    roost.z = rule.HEIGHT_PULL * (clamp(position.z, rule.LOWEST, rule.HIGHEST) - position.z);
    level.set(0, 0, -verticalDamping * velocity.z);
  }
}
