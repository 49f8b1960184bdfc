/** A player's steering, as it travels to an arena and as it is journalled. */
import { atan2, cos, sin, TAU } from "../engine/math.ts";
import type { AgentKind } from "../engine/model.ts";
import { Vector } from "../engine/vector.ts";
import { BitReader, BitWriter } from "./bits.ts";

const YAW_BITS = 7;
const PITCH_BITS = 5;
const YAWS = 1 << YAW_BITS;
/** Steps of pitch from level to straight up. */
const PITCHES = (1 << (PITCH_BITS - 1)) - 1;

/** A direction rounded to 2.8° of yaw and 6° of pitch, as one whole number, or else `LET_GO`. */
export type Course = number;
export const LET_GO: Course = -1;

/** What a player asks of one creature. Of two for the same creature, the later wins. */
export interface Input {
  readonly player: number;
  readonly kind: AgentKind;
  readonly id: number;
  readonly course: Course;
  readonly dash: boolean;
}

/** Rounds a finite direction of any length. A flat world takes no notice of `dz`. */
export function courseOf(dx: number, dy: number, dz: number, flat: boolean): Course {
  const longest = Math.max(Math.abs(dx), Math.abs(dy), flat ? 0 : Math.abs(dz));
  if (longest === 0) return LET_GO;
  const [x, y, z] = [dx / longest, dy / longest, flat ? 0 : dz / longest];
  const yaw = Math.round((YAWS * atan2(y, x)) / TAU) & (YAWS - 1);
  const pitch = Math.round((4 * PITCHES * atan2(z, Math.sqrt(x * x + y * y))) / TAU);
  return yaw | ((pitch & ((1 << PITCH_BITS) - 1)) << YAW_BITS);
}

/** A course without its pitch. */
export function levelled(course: Course): Course {
  return course === LET_GO ? course : course & (YAWS - 1);
}

/** The unit vector of a course, or zero for `LET_GO`. */
export function directionOf(course: Course, out: Vector = new Vector()): Vector {
  if (course === LET_GO) return out.set(0, 0);
  const steps = (course << (32 - YAW_BITS - PITCH_BITS)) >> (32 - PITCH_BITS);
  const pitch = (TAU * steps) / (4 * PITCHES);
  out.setAngle((TAU * (course & (YAWS - 1))) / YAWS).scale(cos(pitch)).z = sin(pitch);
  return out;
}

/** An input that took effect, as the journal keeps it. */
export interface AppliedInput extends Pick<Input, "player" | "course" | "dash"> {
  /** The arena's tick when it took effect. */
  readonly tick: number;
  /** The creature's place among the player's own: their predators by id, and then their prey. */
  readonly slot: number;
}

const ACTIONS = { steer: 0, dash: 1, letGo: 2 } as const;

/**
 * Packs inputs that are in order of tick and then of player, from the tick of the first on. With
 * many players an input takes about 13 bits, or 18 in 3-D.
 */
export function packInputs(inputs: readonly AppliedInput[], flat: boolean): Uint8Array {
  const out = new BitWriter();
  const ticks = Map.groupBy(inputs, ({ tick }) => tick);
  let lastTick = inputs[0].tick;
  out.number(ticks.size);
  for (const [tick, some] of ticks) {
    out.number(tick - lastTick);
    out.number(some.length - 1);
    lastTick = tick;
    let lastPlayer = 0;
    for (const { player, slot, course, dash } of some) {
      out.number(player - lastPlayer);
      lastPlayer = player;
      out.number(slot);
      out.number(course === LET_GO ? ACTIONS.letGo : dash ? ACTIONS.dash : ACTIONS.steer);
      if (course !== LET_GO) out.bits(course, YAW_BITS + (flat ? 0 : PITCH_BITS));
    }
  }
  return out.take();
}

/** Reads what `packInputs` wrote from this tick on. Throws `DamagedFrame` for anything else. */
export function unpackInputs(bytes: Uint8Array, tick: number, flat: boolean): AppliedInput[] {
  const bits = new BitReader(bytes);
  const inputs: AppliedInput[] = [];
  for (let ticks = bits.number(); ticks > 0; ticks--) {
    tick += bits.number();
    for (let left = bits.number(), player = 0; left >= 0; left--) {
      player += bits.number();
      const [slot, action] = [bits.number(), bits.number()];
      const course = action === ACTIONS.letGo
        ? LET_GO
        : bits.bits(YAW_BITS + (flat ? 0 : PITCH_BITS));
      inputs.push({ tick, player, slot, course, dash: action === ACTIONS.dash });
    }
  }
  return inputs;
}
