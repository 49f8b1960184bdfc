/**
 * The murmuration kernel's header words, fields and tasks, and the constants of the rules that it
 * shares with its plain definition. Valid in TypeScript and in AssemblyScript.
 */
import { ADVANCE, MODEL_WORDS, VZ } from "../../../engine/kernel/layout.ts";

export const NEAR = MODEL_WORDS;
export const FAR = MODEL_WORDS + 1;
export const SPEED = MODEL_WORDS + 2;
export const ALIGNMENT = MODEL_WORDS + 3;
export const COHESION = MODEL_WORDS + 4;
export const SEPARATION = MODEL_WORDS + 5;
export const SEPARATION_RADIUS = MODEL_WORDS + 6;
export const FLOCK_PULL = MODEL_WORDS + 7;
export const GROUP_PULL = MODEL_WORDS + 8;
export const VERTICAL_DAMPING = MODEL_WORDS + 9;
export const NOISE = MODEL_WORDS + 10;
export const ROOST_RADIUS = MODEL_WORDS + 11;
/** Address of the centroids, three floats each: of all the birds, and then of each group. */
export const CENTROIDS = MODEL_WORDS + 12;
/** Address of the rows that each bird is linked to, with room for `LINKS` each. */
export const LINKED = MODEL_WORDS + 13;

export const ALARM = VZ + 1;
export const GROUP = VZ + 2;
export const BUSY = VZ + 3;

/** By rows: fills `LINKED`. */
export const LINK = ADVANCE + 1;

/** The graph that the metrics describe joins each bird to this many nearest. */
export const LINKS = 7;
/** How much faster a busy bird flies, as a share of the usual speed. */
export const HASTE = 0.3;
/** Separation grows no further inside this distance. */
export const CONTACT = 0.3;
export const ROOST_PULL = 0.004;
/** The band of heights that birds keep to, and the pull back into it. */
export const LOWEST = 35;
export const HIGHEST = 110;
export const HEIGHT_PULL = 0.01;
/** The share of its alarm that a bird keeps for a step, and the share that it passes on. */
export const ALARM_KEPT = 0.86;
export const ALARM_PASSED = 0.93;
/** Alarm spreads, and a bird counts as alarmed, only above this. */
export const ALARMED = 0.35;
/** Fainter alarm is none. Left to decay it would reach the subnormal numbers, which are slow. */
export const FAINTEST = 1e-6;
/** The size of a fully alarmed bird's swerves. */
export const PANIC = 0.12;
