/** The murmuration kernel's header words, fields and tasks. Valid in AssemblyScript too. */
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
