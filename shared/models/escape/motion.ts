import type { Agents } from "../../engine/agents.ts";
import { Body } from "../../engine/body.ts";
import { atan2, wrapped } from "../../engine/math.ts";
import type { AgentKind } from "../../engine/model.ts";
import { type Agility, DASH_FACTOR, type Direction, turnHeading } from "../../engine/steering.ts";
import { Vector } from "../../engine/vector.ts";
import { across, cosDegrees } from "./geometry.ts";
import { DT } from "./params.ts";
import type { World } from "./world.ts";

/** A vector whose squared length is below this has no direction. */
const NOTHING = 1e-8;
/** Agents feel an obstacle from this far beyond its rim. At the rim it weighs as two wishes. */
const BERTH = 80;
const RIM_WEIGHT = 2;

/** Keeps the wishes of one kind of agent until all have decided, and then moves them. */
export class Motion {
  readonly #world: World;
  readonly #kind: AgentKind;
  readonly #agents: Agents;
  readonly #body = new Body();
  readonly #force = new Vector();
  readonly #push = new Vector();
  readonly #outward = new Vector();
  /** The cosine and sine of `maxTurn`. */
  readonly #turn = new Vector();
  #speed = 0;
  #acceleration = 0;
  #wishes = new Float64Array(0);

  constructor(world: World, kind: AgentKind) {
    this.#world = world;
    this.#kind = kind;
    this.#agents = kind === "prey" ? world.prey : world.predators;
    this.tune();
  }

  /** Takes up the world's parameters. */
  tune(): void {
    const { params } = this.#world;
    this.#speed = params[`${this.#kind}Speed`];
    this.#acceleration = params[`${this.#kind}Acceleration`];
    this.#turn.set(cosDegrees(params.maxTurn), cosDegrees(90 - params.maxTurn));
  }

  /** The x and y of each row's wish. Every row needs one before each `move`. */
  get wishes(): Float64Array {
    const needed = 2 * this.#agents.count;
    if (needed > this.#wishes.length) this.#wishes = new Float64Array(needed);
    return this.#wishes;
  }

  /** Records a row's wish. */
  want(row: number, wish: Vector): void {
    const { wishes } = this;
    wishes[2 * row] = wish.x;
    wishes[2 * row + 1] = wish.y;
  }

  get agility(): Agility {
    return { speed: this.#speed * DT, turn: atan2(this.#acceleration * DT, this.#speed) };
  }

  /**
   * Gives a steered row the wish that turns it soonest towards a direction, and moves it by what a
   * dash adds. Call before `move`.
   */
  follow(row: number, direction: Direction, towards: Vector = direction): void {
    const { speed, turn } = this.agility;
    const { position, velocity } = this.#body.load(this.#agents, row);
    const heading = this.#force.copy(velocity);
    heading.normalise();
    if (direction.dash) position.add(heading, (DASH_FACTOR - 1) * speed);
    this.#body.store(this.#agents, row);
    // A wish acts at full strength, so it is the change of heading that turns it most.
    const change = turnHeading(velocity, towards, turn).add(heading, -1);
    this.want(row, change.length < turn / 2 ? towards : change);
  }

  move(): void {
    const { obstacles, described, box: { width, height, periodic } } = this.#world;
    const { count, x, y } = this.#agents;
    if (obstacles.count > 0 || described) {
      for (let row = 0; row < count; row++) this.#amendWish(row);
    }
    this.#accelerate();
    if (obstacles.count > 0) {
      for (let row = 0; row < count; row++) this.#leaveObstacles(row);
    }
    if (!periodic) return;
    for (let row = 0; row < count; row++) {
      if (x[row] < 0 || x[row] >= width) x[row] = wrapped(x[row], width);
      if (y[row] < 0 || y[row] >= height) y[row] = wrapped(y[row], height);
    }
  }

  /** Sets `out` to the obstacles' push on a point, in wishes. Returns whether any is near. */
  avoid(out: Vector, at: Vector): boolean {
    const { size } = this.#world.obstacles.fields;
    const outward = this.#outward;
    let near = false;
    out.x = out.y = 0;
    for (
      let row = this.#nextNear(0, at, BERTH);
      row >= 0;
      row = this.#nextNear(row + 1, at, BERTH)
    ) {
      const gap = outward.length - size[row];
      near = true;
      if (!outward.normalise()) outward.x = 1;
      const weight = RIM_WEIGHT * (1 - Math.max(gap, 0) / BERTH);
      out.x += weight * outward.x;
      out.y += weight * outward.y;
    }
    return near;
  }

  /** Adds the obstacles' push to a wish, and applies the turn limit. */
  #amendWish(row: number): void {
    const { position } = this.#body.load(this.#agents, row);
    const force = this.#force.set(this.#wishes[2 * row], this.#wishes[2 * row + 1]);
    if (this.avoid(this.#push, position)) {
      force.normalise();
      force.add(this.#push);
    }
    if (this.#world.described) this.#limitTurn();
    this.want(row, force);
  }

  #limitTurn(): void {
    const force = this.#force;
    const { velocity } = this.#body;
    const { x: cosine, y: sine } = this.#turn;
    if (force.dot(force) < NOTHING) return;
    if (force.dot(velocity) >= cosine * force.length * velocity.length) return;
    const side = velocity.x * force.y - velocity.y * force.x >= 0 ? sine : -sine;
    force.x = velocity.x * cosine - velocity.y * side;
    force.y = velocity.x * side + velocity.y * cosine;
  }

  /** Steers at full strength and holds the speed. As in the source, the move counts the force twice. */
  #accelerate(): void {
    const { count, x, y, vx, vy } = this.#agents;
    const wishes = this.#wishes;
    const speed = this.#speed;
    const acceleration = this.#acceleration;
    for (let row = 0; row < count; row++) {
      const wishX = wishes[2 * row];
      const wishY = wishes[2 * row + 1];
      const square = wishX * wishX + wishY * wishY;
      const idle = square < NOTHING;
      const strength = ((idle ? 1 : acceleration) * DT) / (idle ? 1 : Math.sqrt(square));
      let nextX = vx[row] + wishX * strength;
      let nextY = vy[row] + wishY * strength;
      if (nextX * nextX + nextY * nextY < NOTHING) {
        nextX = 1;
        nextY = 0;
      }
      const scale = speed / Math.sqrt(nextX * nextX + nextY * nextY);
      x[row] += ((vx[row] = nextX * scale) + 0.5 * wishX * strength) * DT;
      y[row] += ((vy[row] = nextY * scale) + 0.5 * wishY * strength) * DT;
    }
  }

  #holdSpeed(): void {
    const { velocity } = this.#body;
    const length = Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y);
    velocity.x = (velocity.x / length) * this.#speed;
    velocity.y = (velocity.y / length) * this.#speed;
  }

  /** Puts an agent that is inside an obstacle on its rim, and turns it along that. */
  #leaveObstacles(self: number): void {
    const { size } = this.#world.obstacles.fields;
    const outward = this.#outward;
    const { position, velocity } = this.#body.load(this.#agents, self);
    for (
      let row = this.#nextNear(0, position, 0);
      row >= 0;
      row = this.#nextNear(row + 1, position, 0)
    ) {
      const depth = size[row] - outward.length;
      if (!outward.normalise()) outward.x = 1;
      position.add(outward, depth);
      const { x, y } = velocity;
      velocity.add(outward, -Math.min(0, velocity.dot(outward)));
      if (velocity.dot(velocity) < NOTHING) velocity.set(-y, x);
      this.#holdSpeed();
      this.#body.store(this.#agents, self);
    }
  }

  /**
   * The first obstacle from row `first` on whose rim is less than `gap` from a point, or -1. Leaves
   * the way from its centre to the point in `#outward`.
   */
  #nextNear(first: number, to: Vector, gap: number): number {
    const { obstacles: { count, x, y, fields: { size } }, period: { width, height } } = this.#world;
    for (let row = first; row < count; row++) {
      const dx = across(to.x - x[row], width);
      if (Math.abs(dx) >= size[row] + gap) continue;
      const dy = across(to.y - y[row], height);
      if (dx * dx + dy * dy >= (size[row] + gap) * (size[row] + gap)) continue;
      this.#outward.x = dx;
      this.#outward.y = dy;
      return row;
    }
    return -1;
  }
}
