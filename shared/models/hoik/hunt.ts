import { indexFor } from "../../engine/choose_index.ts";
import { CAPTURE } from "../../engine/events.ts";
import { Body } from "../../engine/body.ts";
import type { PointIndex } from "../../engine/point_index.ts";
import { type Direction, keepInside, turnHeading } from "../../engine/steering.ts";
import { Vector } from "../../engine/vector.ts";
import { handlingOf } from "./handling.ts";
import { ALIGNMENT_DIVISOR, move } from "./motion.ts";
import { hoikSight, preyLimit } from "./params.ts";
import { Threats } from "./threats.ts";
import { type Flock, nearestFound, type World } from "./world.ts";

/** Hears of one hoik's turn: its size when the turn began, and the contacts that it then made. */
export type TurnListener = (id: number, size: number, contacts: number) => void;

/** The second stage of a step: each hoik in turn feeds, shrinks and moves. */
export class Hunt {
  /** Counts over the hoiks of the latest step, each by its size when its turn began. */
  small = 0;
  large = 0;
  starving = 0;
  atFloor = 0;
  totalSize = 0;
  smallContacts = 0;
  largeContacts = 0;
  listener: TurnListener | null = null;

  readonly #world: World;
  readonly #flock: Flock;
  #pack: PointIndex;
  readonly #obstacles: Threats;
  /** Marks the prey eaten in this step. They keep their rows until every hoik has moved. */
  readonly #eaten: Uint8Array;
  readonly #body = new Body();
  readonly #wish = new Vector();
  #preyLeft = 0;
  #sumVx = 0;
  #sumVy = 0;

  constructor(world: World, flock: Flock) {
    this.#world = world;
    this.#flock = flock;
    this.#pack = indexFor(world.hoiks.count, "sparse");
    this.#obstacles = new Threats(world, "obstacles", "hoiks");
    this.#eaten = new Uint8Array(preyLimit(world.params));
  }

  run(): void {
    const world = this.#world;
    const flock = this.#flock;
    const { params, hoiks, directions: { predator: steered } } = world;
    const { size, slow } = hoiks.fields;
    this.small =
      this.large =
      this.starving =
      this.atFloor =
      this.totalSize =
        0;
    this.smallContacts = this.largeContacts = 0;
    this.#preyLeft = flock.prey.count;
    this.#sumVx = flock.sumVx;
    this.#sumVy = flock.sumVy;
    this.#pack = indexFor(hoiks.count, "sparse", this.#pack);
    this.#pack.rebuild(hoiks, params.width, params.height, params.predatorSeparationRange);
    this.#obstacles.prepare();

    for (let row = 0; row < hoiks.count; row++) {
      const before = size[row];
      let nearest = flock.nearestTo(row);
      let contacts = 0;
      // Reach grows only with a meal, so if the nearest prey is out of reach then all are.
      if (nearest >= 0 && (this.#inReach(row, nearest) || this.#eaten[nearest])) {
        const nearby = flock.within(hoiks, row, hoikSight(params));
        contacts = this.#feed(row, nearby);
        nearest = nearestFound(flock, nearby, hoiks, row, this.#eaten);
      }
      this.#count(before, contacts);
      this.listener?.(hoiks.id[row], before, contacts);
      size[row] = Math.max(params.minSize, size[row] - params.shrinkRate);
      slow[row] = +(size[row] > params.slowSize);
      const speed = slow[row] ? params.slowSpeed : params.fastSpeed;
      const direction = steered.size > 0 ? steered.get(hoiks.id[row]) : undefined;
      if (direction === undefined) {
        this.#steer(row, nearest);
        this.#obstacles.avoid(hoiks, row);
        move(params, hoiks, row, speed);
      } else this.#follow(row, nearest, direction, speed);
      this.#pack.refile(row);
    }
    if (this.#preyLeft < flock.prey.count) flock.removeMarked(this.#eaten);
  }

  #count(size: number, contacts: number): void {
    const { params } = this.#world;
    if (size > params.slowSize) {
      this.large++;
      this.largeContacts += contacts;
    } else {
      this.small++;
      this.smallContacts += contacts;
    }
    if (size < params.starveSize) this.starving++;
    if (size === params.minSize) this.atFloor++;
    this.totalSize += size;
  }

  /** Feeds on the prey in reach, in index order, since each meal widens the reach for the next. */
  #feed(row: number, nearby: number): number {
    const { params, hoiks, events } = this.#world;
    const { prey, found } = this.#flock;
    const { size } = hoiks.fields;
    const atomic = params.predation === "atomic";
    let contacts = 0;
    for (let i = 0; i < nearby; i++) {
      const meal = found[i];
      if (!this.#inReach(row, meal) || this.#eaten[meal]) continue;
      if (atomic) {
        if (this.#preyLeft <= params.minPrey) break;
        this.#eaten[meal] = 1;
        this.#preyLeft--;
        this.#sumVx -= prey.vx[meal];
        this.#sumVy -= prey.vy[meal];
        events.add(CAPTURE, hoiks.id[row], prey.id[meal], prey.x[meal], prey.y[meal]);
      }
      size[row] = Math.min(params.maxSize, size[row] + params.growth);
      contacts++;
    }
    return contacts;
  }

  #inReach(row: number, meal: number): boolean {
    const { params, hoiks } = this.#world;
    const dx = this.#flock.prey.x[meal] - hoiks.x[row];
    const dy = this.#flock.prey.y[meal] - hoiks.y[row];
    const reach = hoiks.fields.size[row] + params.reachBonus;
    return dx * dx + dy * dy < reach * reach;
  }

  /** Turns and moves a hoik that a player steers. An obstacle that it enters still teleports it. */
  #follow(row: number, target: number, direction: Direction, speed: number): void {
    const { params, hoiks } = this.#world;
    const { prey } = this.#flock;
    const { turn, strike } = handlingOf(params).predator;
    const { position, velocity } = this.#body.load(hoiks, row);
    const wish = this.#wish;
    if (target >= 0) wish.set(prey.x[target] - position.x, prey.y[target] - position.y);
    if (!(target >= 0 && direction.yields(wish, strike) && wish.normalise())) wish.copy(direction);
    turnHeading(velocity, wish, turn);
    this.#obstacles.avoid(hoiks, row);
    position.set(hoiks.x[row], hoiks.y[row]).add(velocity, direction.pace(speed));
    velocity.scale(speed);
    keepInside(position, params);
    this.#body.store(hoiks, row);
  }

  /** Adds pursuit, separation and alignment to one hoik's velocity. */
  #steer(row: number, target: number): void {
    const { params, hoiks } = this.#world;
    const { x, y, vx, vy } = hoiks;
    const { prey } = this.#flock;
    let chaseX = 0, chaseY = 0, awayX = 0, awayY = 0;
    if (target >= 0) {
      const dx = prey.x[target] - x[row];
      const dy = prey.y[target] - y[row];
      const distance = Math.sqrt(dx * dx + dy * dy);
      if (distance > 0 && distance < params.predatorVision) {
        chaseX = dx / distance;
        chaseY = dy / distance;
      }
    }
    const rivals = this.#pack.within(hoiks, row, params.predatorSeparationRange);
    for (let i = 0; i < rivals; i++) {
      awayX -= x[this.#pack.found[i]] - x[row];
      awayY -= y[this.#pack.found[i]] - y[row];
    }
    const n = this.#preyLeft;
    const alongX = n > 1 ? (this.#sumVx / (n - 1) - vx[row]) / ALIGNMENT_DIVISOR : 0;
    const alongY = n > 1 ? (this.#sumVy / (n - 1) - vy[row]) / ALIGNMENT_DIVISOR : 0;
    const { pursuit, predatorSeparation, predatorAlignment } = params;
    vx[row] += pursuit * chaseX + predatorSeparation * awayX + predatorAlignment * alongX;
    vy[row] += pursuit * chaseY + predatorSeparation * awayY + predatorAlignment * alongY;
  }
}
