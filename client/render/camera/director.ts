import { clamp } from "../../../shared/engine/math.ts";
import type { Bodies, PlaybackFrame } from "../playback/bodies.ts";
import type { Camera, Point } from "./camera.ts";

/** How long a shot lasts, in milliseconds: at `most`, and at `least` if it loses its subject. */
export const SHOT_MS = { least: 7000, most: 14_000 };
/** A cut fades out, waits for the new part of the world to arrive, and fades in. */
const CUT_MS = { out: 250, wait: 250, in: 400 };
/** The stiffness of the critically damped spring that draws the focus, in radians a second. */
const STIFFNESS = 2.8;
/** A subject further from the focus than this share of the view's side is not panned to. */
const REACH = 0.7;
/** The shots go round so many of the leaders. */
const FEATURED = 3;
/** The most bodies that are weighed as the subject of a shot. */
const CANDIDATES = 48;
/** A longer gap between two pictures counts as this many milliseconds. */
const LONGEST_STEP_MS = 250;

/** A player worth showing, with the place of their predator if that is known apart from the pose. */
export interface Lead extends Partial<Point> {
  readonly id: number;
}

type Subject = { readonly kind: "player" | "predators" | "prey"; readonly id: number };

function pointOf({ count, x, y }: Bodies, row: number): Point | null {
  return row < 0 || row >= count ? null : { x: x[row], y: y[row] };
}

/**
 * Points a camera at the action in a flat world: at each leader's predator in turn, or else at
 * whichever creature has the most prey about it. It pans to what is near, and cuts to what is far.
 */
export class Director {
  /** How much of the picture shows. Below 1 only during a cut. */
  opacity = 1;
  #subject: Subject | null = null;
  #shots = 0;
  #age = Infinity;
  /** The cut under way, with its age in milliseconds. `to` is null once the camera is there. */
  #cut: { to: Point | null; age: number } | null = null;
  readonly #velocity = { x: 0, y: 0 };

  constructor(readonly camera: Camera) {}

  /** The id of the player who is being followed, if one is. */
  get player(): number | null {
    return this.#subject?.kind === "player" && !this.#cut?.to ? this.#subject.id : null;
  }

  /**
   * Moves the camera on by so many milliseconds.
   * @param leads The best first.
   */
  update(pose: PlaybackFrame, leads: readonly Lead[], elapsed: number): void {
    const step = Math.min(elapsed, LONGEST_STEP_MS);
    if (this.#cut === null) this.#age += step;
    else this.#advanceCut(step);
    if (this.#cut?.to) return;

    let goal = this.#locate(this.#subject, pose, leads);
    const lost = goal === null || !this.#reaches(goal);
    const overdue = lost || this.#subject?.kind !== "player" ? SHOT_MS.least : SHOT_MS.most;
    const featured = this.#age >= overdue ? this.#nextLeader(pose, leads) : null;
    if (featured !== null || this.#age >= SHOT_MS.most) {
      const opening = this.#age === Infinity;
      this.#subject = featured ?? this.#busiest(pose, false);
      goal = this.#locate(this.#subject, pose, leads);
      if (goal === null) return;
      this.#age = 0;
      if (opening) return this.#jump(goal);
      if (!this.#reaches(goal)) return void (this.#cut = { to: goal, age: 0 });
    } else if (lost) {
      this.#subject = this.#busiest(pose, true);
      goal = this.#locate(this.#subject, pose, leads);
    }
    this.#pan(goal ?? this.camera, step / 1000);
  }

  #advanceCut(step: number): void {
    const cut = this.#cut!;
    cut.age += step;
    if (cut.to !== null && cut.age >= CUT_MS.out) {
      this.#jump(cut.to);
      [cut.to, cut.age] = [null, CUT_MS.out];
    }
    const back = (cut.age - CUT_MS.out - CUT_MS.wait) / CUT_MS.in;
    this.opacity = clamp(Math.max(1 - cut.age / CUT_MS.out, back), 0, 1);
    if (back >= 1) this.#cut = null;
  }

  #nextLeader(pose: PlaybackFrame, leads: readonly Lead[]): Subject | null {
    const found = leads.map(({ id }): Subject => ({ kind: "player", id }))
      .filter((subject) => this.#locate(subject, pose, leads) !== null).slice(0, FEATURED);
    return found.length === 0 ? null : found[this.#shots++ % found.length];
  }

  /** The predator with the most prey about it, or failing that the prey. */
  #busiest(pose: PlaybackFrame, nearby: boolean): Subject | null {
    const { prey } = pose;
    const { width, height } = this.camera.visible();
    const radius = Math.min(width, height) / 3;
    for (const kind of ["predators", "prey"] as const) {
      const bodies = pose[kind];
      let [best, most] = [-1, 0];
      for (let row = 0; row < bodies.count; row += Math.ceil(bodies.count / CANDIDATES)) {
        const at = pointOf(bodies, row)!;
        if (nearby && !this.#reaches(at, REACH / 2)) continue;
        let near = 0;
        for (let other = 0; other < prey.count; other++) {
          if ((prey.x[other] - at.x) ** 2 + (prey.y[other] - at.y) ** 2 < radius ** 2) near++;
        }
        if (near > most) [best, most] = [row, near];
      }
      if (best >= 0) return { kind, id: bodies.id[best] };
    }
    return null;
  }

  #locate(subject: Subject | null, pose: PlaybackFrame, leads: readonly Lead[]): Point | null {
    if (subject === null) return null;
    const { kind, id } = subject;
    if (kind !== "player") return pointOf(pose[kind], pose[kind].rowOf(id));
    const { x, y } = leads.find((lead) => lead.id === id) ?? {};
    return pointOf(pose.predators, pose.predators.owner.indexOf(id)) ??
      (x === undefined || y === undefined ? null : { x, y });
  }

  #reaches({ x, y }: Point, share = REACH): boolean {
    const { camera } = this;
    const { width, height } = camera.visible();
    return Math.abs(x - camera.x) <= share * width && Math.abs(y - camera.y) <= share * height;
  }

  /** The focus nearest to a point at which the view shows nothing beyond the world. */
  #framed({ x, y }: Point): Point {
    const { bounds } = this.camera;
    const view = this.camera.visible();
    const within = (at: number, side: number, seen: number) =>
      seen >= side ? side / 2 : clamp(at, seen / 2, side - seen / 2);
    return { x: within(x, bounds.width, view.width), y: within(y, bounds.height, view.height) };
  }

  #jump(to: Point): void {
    const { x, y } = this.#framed(to);
    this.#velocity.x = this.#velocity.y = 0;
    this.camera.moveTo(x, y);
  }

  #pan(to: Point, seconds: number): void {
    const goal = this.#framed(to);
    const next = { x: 0, y: 0 };
    const decay = Math.exp(-STIFFNESS * seconds);
    for (const axis of ["x", "y"] as const) {
      const offset = this.camera[axis] - goal[axis];
      const drift = this.#velocity[axis] + STIFFNESS * offset;
      next[axis] = goal[axis] + (offset + drift * seconds) * decay;
      this.#velocity[axis] = (this.#velocity[axis] - STIFFNESS * drift * seconds) * decay;
    }
    const { x, y } = this.#framed(next);
    this.camera.moveTo(x, y);
  }
}
