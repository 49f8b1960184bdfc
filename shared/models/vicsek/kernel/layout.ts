/** The Vicsek kernel's header words and constants. Valid in TypeScript and in AssemblyScript. */
import { MODEL_WORDS } from "../../../engine/kernel/layout.ts";

export const RADIUS = MODEL_WORDS;
/** How many nearest others a particle follows, or 0 if it goes by `RADIUS`. */
export const NEAREST = MODEL_WORDS + 1;
export const SPEED = MODEL_WORDS + 2;
/** The noise as a share of a whole turn, in the word for its kind. The other word is 0. */
export const ANGULAR_NOISE = MODEL_WORDS + 3;
export const VECTORIAL_NOISE = MODEL_WORDS + 4;

/** A strip is at least a radius tall, and this many of its cells are at least a radius long. */
export const CELLS_PER_RADIUS = 3;
/** A sum of headings no longer than this has no direction. */
export const UNDECIDED = 1e-6;
