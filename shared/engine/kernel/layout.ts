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
