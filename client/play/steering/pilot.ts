import { TICKS_PER_SECOND } from "../../../shared/engine/clock.ts";
import { Direction } from "../../../shared/engine/steering.ts";
import { Vector } from "../../../shared/engine/vector.ts";
import { type Course, courseOf, directionOf, LET_GO } from "../../../shared/protocol/input.ts";
import type { Roster } from "../../../shared/protocol/roster.ts";
import type { GameStanding } from "../../../shared/rules/game_info.ts";
import { startDash } from "../../../shared/rules/steering.ts";
import { TUNING } from "../../../shared/rules/tuning.ts";
import { RateLimit } from "../../../shared/runtime/rate_limit.ts";
import type { ArenaClient } from "../../net/client.ts";
import { bodiesOf, type Creature } from "../../render/playback/forecast.ts";
import { InputClock } from "../../render/playback/input_clock.ts";
import { type Playback, speedOf } from "../../render/playback/playback.ts";
import { Prediction } from "../../render/playback/prediction.ts";

/** Changes of course that are sent in a second, and at once after a lull. */
const SEND_RATE = [20, 2] as const;
/** A course that has not changed is repeated this often, well within the arena's second of silence. */
const REPEAT_MS = 250;
/** A dash is asked for again for this long, in case it came a tick before the energy for it. */
const INSIST_TICKS = 8;

type Dash = Required<Pick<GameStanding, "fullAt" | "dashUntil">>;

/** What a pilot needs of a connection. */
export type PilotLink = Pick<ArenaClient, "roster" | "seat" | "steer">;

/** Sends a player's steering to the arena, and predicts what it does to their creature. */
export class Pilot {
  readonly clock: InputClock = new InputClock();

  readonly #link: PilotLink;
  readonly #playback: Playback;
  readonly #limit = new RateLimit(...SEND_RATE);
  #prediction: Prediction | null = null;
  #epoch = "";
  /** The course in the prediction, and the one that the arena was last told. */
  #held = { course: LET_GO, dash: false };
  #sent = { course: LET_GO, dash: false, at: 0 };
  /** The dash that this page began, which the roster is a round trip late in showing. */
  #dash: Dash | null = null;
  /** The creature's heading when it was last drawn. */
  readonly #heading = new Vector();

  constructor(link: PilotLink, playback: Playback) {
    this.#link = link;
    this.#playback = playback;
  }

  /** The player's energy and dash, as they will be when the present input arrives. */
  get standing(): Dash {
    const { roster, seat } = this.#link;
    const { fullAt = 0, dashUntil = 0 } = (seat && roster?.players.get(seat.id)) ?? {};
    return this.#dash !== null && this.#dash.dashUntil > dashUntil + INSIST_TICKS
      ? this.#dash
      : { fullAt, dashUntil };
  }

  /** The moment at which a steered creature is drawn: within the step that takes the latest input. */
  get shownTick(): number {
    return this.clock.tick + 0.5;
  }

  /** Whether a direction is held for the creature. */
  get holding(): boolean {
    return this.#held.course !== LET_GO;
  }

  get dashing(): boolean {
    return this.#held.dash;
  }

  /** Call as each frame arrives, with the time in milliseconds. */
  hear(tick: number, now: number): void {
    const { arena, pace } = this.#link.roster!;
    const rate = arena.paused ? 0 : (pace * speedOf(arena) * TICKS_PER_SECOND) / 1000;
    this.clock.hear(tick, now, rate);
  }

  /** Starts a dash, and returns whether the player has the energy and was not dashing. */
  dash(): boolean {
    const started = startDash(this.standing, Math.floor(this.clock.tick));
    if (started !== null) this.#dash = started;
    return started !== null;
  }

  /**
   * Call for each picture, after playback has set the pose. It moves the creature in that.
   * @param wish Where the player wants it to go, or null to let go.
   */
  fly(creature: Creature | null, wish: Vector | null, now: number): void {
    const { roster } = this.#link;
    this.clock.advance(now);
    const { tick } = this.clock;
    if (roster === null) return;
    const { arena, arena: { handling } } = roster;
    this.#choose(creature, roster, now);
    if (this.#dash !== null && tick >= this.#dash.dashUntil) this.#dash = null;
    const prediction = this.#prediction;
    if (prediction === null || handling === undefined) return;

    const dash = this.#dash !== null;
    // Only a creature that is held dashes, so one that is not goes on the way that it is going.
    const way = wish ?? (dash && this.#held.course === LET_GO ? this.#heading : null);
    const course = way !== null
      ? courseOf(way.x, way.y, way.z, arena.space.depth === 0)
      : dash
      ? this.#held.course
      : LET_GO;
    this.#hold(prediction, course, dash && course !== LET_GO);
    const insists = dash && tick < this.#dash!.dashUntil - TUNING.dash.ticks + INSIST_TICKS;
    this.#send(prediction.creature, course, insists, now);

    const running = !arena.paused && !arena.round?.result;
    prediction.apply(this.#playback, { ...arena, handling }, this.shownTick, running);
    const bodies = bodiesOf(this.#playback.pose, prediction.creature.kind);
    const row = bodies.rowOf(prediction.creature.id);
    if (row >= 0) this.#heading.set(bodies.vx[row], bodies.vy[row], bodies.vz[row]);
  }

  /** Turns to another creature, and lets go of the last. */
  #choose(creature: Creature | null, { arena: { epoch } }: Roster, now: number): void {
    const last = this.#prediction?.creature;
    if (epoch === this.#epoch && last?.kind === creature?.kind && last?.id === creature?.id) return;
    if (last !== undefined && this.#sent.course !== LET_GO) {
      this.#link.steer(last.kind, last.id, 0, 0);
    }
    this.#epoch = epoch;
    this.#prediction = creature && new Prediction(creature);
    this.#held = { course: LET_GO, dash: false };
    this.#sent = { ...this.#held, at: now };
    this.#dash = null;
    this.#heading.set(0, 0);
  }

  #hold(prediction: Prediction, course: Course, dash: boolean): void {
    if (course === this.#held.course && dash === this.#held.dash) return;
    this.#held = { course, dash };
    const direction = course === LET_GO ? null : Object.assign(new Direction(), { dash });
    if (direction !== null) directionOf(course, direction);
    prediction.hold({ tick: this.clock.tick, direction });
  }

  #send({ kind, id }: Creature, course: Course, dash: boolean, now: number): void {
    const sent = this.#sent;
    const due = (dash && !sent.dash) || (course !== LET_GO && now - sent.at >= REPEAT_MS) ||
      ((dash || course !== sent.course) && this.#limit.allow(now));
    if (!due) return;
    this.#sent = { course, dash, at: now };
    const { x, y, z } = directionOf(course);
    this.#link.steer(kind, id, x, y, z, dash);
  }
}
