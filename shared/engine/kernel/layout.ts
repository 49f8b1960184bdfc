/**
 * The first words of every kernel's memory, by index. TypeScript writes them and AssemblyScript
 * reads them, so this file is valid in both languages.
 */

/** Agents in use. */
export const COUNT = 0;
/** Four-byte fields of each agent, and the bytes from one field's array to the next. */
export const FIELDS = 1;
export const STRIDE = 2;
/** Addresses of the agents as they stand, sorted by cell, and as a step leaves them, unsorted. */
export const CURRENT = 3;
export const DRAFT = 4;
/** Address of the cell of each row of the draft. */
export const CELL_OF = 5;
/** Address of the first row of each cell, and of the count after the last. */
export const STARTS = 6;
/** Address of where in the draft each current row came from, as a byte offset. */
export const ORDER = 7;
/** Where the sort's parts meet: a part has the cells from its bound up to the next. */
export const BOUNDS = 8;
export const MAX_PARTS = 8;
/** The first word that is a model's own. */
export const MODEL_WORDS = 20;
export const HEADER_WORDS = 128;

/** The task that sorts one part. A model numbers its own tasks after it. */
export const SORT = 0;

/** The fields that every agent has. */
export const X = 0;
export const Y = 1;
export const VX = 2;
export const VY = 3;
export const ID = 4;

// The rest is for kernels that run under a `SortedFlock`.

/** A field outside the state: how far the last nearest search had to go. It changes only speed. */
export const REACH = 5;
/** Two more fields in 3-D. A model numbers its own after them. */
export const Z = 6;
export const VZ = 7;

/** Three words each, for x, y and z: the cells, the cells per unit of length, and the box. */
export const CELLS = 64;
export const SCALE = 67;
export const EXTENT = 70;
/** 1 in a periodic box, which is flat. */
export const PERIODIC = 73;
/** A length that covers the rounding of any position. */
export const SLACK = 74;
/** Rows in each chunk of a task, a multiple of four. */
export const CHUNK_ROWS = 75;
/** The key of this step's draws. */
export const KEY = 76;
/** Three addresses, for x, y and z: what predators and obstacles add to each row's steering. */
export const PUSH = 77;
/** Address of the sixteen shuffles that pack a vector's chosen lanes at its front. */
export const PACKINGS = 80;
/** Address of `SCRATCH_WORDS` for each chunk. A nearest search leaves its rows at their start. */
export const SCRATCH = 81;
export const SCRATCH_WORDS = 512;
/** What `PROBE` looks for: a point in three words, how many rows, and a row to leave out. */
export const PROBE_AT = 82;
export const PROBE_COUNT = 85;
export const PROBE_SKIP = 86;

/** By rows: applies the boundary to the draft, and fills `CELL_OF`. */
export const FILE = SORT + 1;
/** One chunk: a nearest search. It leaves the number found in `PROBE_COUNT`. */
export const PROBE = SORT + 2;
/** By rows: the model's own step, into the draft. It numbers any other tasks after this one. */
export const ADVANCE = SORT + 3;
