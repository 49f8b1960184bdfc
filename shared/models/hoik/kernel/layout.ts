/** The hoik kernel's header words, fields and tasks. Valid in TypeScript and in AssemblyScript. */
import { ID, MODEL_WORDS, SORT } from "../../../engine/kernel/layout.ts";

/** The grid. A row of cells is a strip, and `SCALE` is cells per pixel. */
export const COLUMNS = MODEL_WORDS;
export const STRIPS = MODEL_WORDS + 1;
export const SCALE = MODEL_WORDS + 2;
/** Strips in each chunk of a task that goes by strips. */
export const CHUNK_STRIPS = MODEL_WORDS + 3;

export const VISION = MODEL_WORDS + 4;
export const SEPARATION_RANGE = MODEL_WORDS + 5;
/** The steering weights, with their rules' divisors taken in. */
export const COHESION = MODEL_WORDS + 6;
export const SEPARATION = MODEL_WORDS + 7;
export const ALIGNMENT = MODEL_WORDS + 8;
export const AVOIDANCE = MODEL_WORDS + 9;
export const SPEED = MODEL_WORDS + 10;
export const MARGIN = MODEL_WORDS + 11;
export const FAR_X = MODEL_WORDS + 12;
export const FAR_Y = MODEL_WORDS + 13;
export const EDGE_TURN = MODEL_WORDS + 14;
/** How far a hoik looks for its nearest prey. */
export const SIGHT = MODEL_WORDS + 15;

/** Hoiks, and hoiks and obstacles together. */
export const HOIKS = MODEL_WORDS + 16;
export const THREATS = MODEL_WORDS + 17;
/** Addresses of each threat's x, y and the radius inside which it teleports: hoiks come first. */
export const THREAT_X = MODEL_WORDS + 18;
export const THREAT_Y = MODEL_WORDS + 19;
export const THREAT_SIZE = MODEL_WORDS + 20;
/** Addresses of the threats' numbers filed by block, and of each block's first entry. */
export const FILED = MODEL_WORDS + 21;
export const FILED_STARTS = MODEL_WORDS + 22;
/** Address of the row of each hoik's nearest prey, or -1. */
export const NEAREST = MODEL_WORDS + 23;
/** Address of `RESULT_WORDS` floats for each strip, which each task fills in its own way. */
export const RESULTS = MODEL_WORDS + 24;
export const RESULT_WORDS = 4;

/** A block is this many bits' worth of cells in one strip. */
export const BLOCK_BITS = 2;
export const CHUNK_HOIKS = 128;
/** The cell of a prey that is inside a threat. The kernel leaves its move to the caller. */
export const CAUGHT = -1;

export const PREY_FIELDS = ID + 1;

/** One chunk: files the threats by block. */
export const FILE_THREATS = SORT + 1;
/** By strips: steers and moves prey into the draft. Results: the sum of vx, of vy, and caught. */
export const STEER = SORT + 2;
/** By hoiks: fills `NEAREST`. */
export const SEEK = SORT + 3;
/** By strips. Result: the sum of the distances to the nearest other prey. */
export const SPACING = SORT + 4;
/** By strips. Results: the sum of the unit velocities' x, and of their y. */
export const HEADING = SORT + 5;
