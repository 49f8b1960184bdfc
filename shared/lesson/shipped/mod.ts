import type { Lesson } from "../lesson.ts";
import { ORDER_AND_NOISE } from "./order_and_noise.ts";
import { THREE_RULES } from "./three_rules.ts";
import { WHY_FLOCK } from "./why_flock.ts";

/** The lessons that come with Hoik Arena, by their ids. Tests check what their notes expect. */
export const SHIPPED_LESSONS: ReadonlyMap<string, Lesson> = new Map([
  ["why-flock", WHY_FLOCK],
  ["three-rules", THREE_RULES],
  ["order-and-noise", ORDER_AND_NOISE],
]);
