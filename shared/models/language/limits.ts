/** What a model file may ask for. `docs/reference/language.md` lists these. */

/** In UTF-16 code units. */
export const MAX_SOURCE_LENGTH = 20_000;
/** Expressions and blocks inside one another, in the text. */
export const MAX_NESTING = 100;
/** Calls of the file's own functions inside one another. */
export const MAX_CALL_DEPTH = 12;
/** Expressions that are checked, each call of a function counting anew. */
export const MAX_EXPRESSIONS = 20_000;
/** Operations on single numbers in the whole file, and in one chain of results. */
export const MAX_OPERATIONS = 12_000;
export const MAX_CHAIN = 600;
/** Passes over neighbours in one rule. */
export const MAX_SEARCHES = 16;
/** Numbers that are taken over a whole population. */
export const MAX_TOTALS = 64;
export const MAX_NEAREST = 32;

export const MAX_PARAMS = 64;
export const MAX_OPTIONS = 16;
export const MAX_PRESETS = 16;
export const MAX_METRICS = 16;
/** Each of these holds for the prey, and again for the predators. */
export const MAX_KINDS = 8;
export const MAX_STATE_NUMBERS = 16;
export const MAX_TERMS = 16;
export const MAX_NAME_LENGTH = 32;
export const MAX_TEXT_LENGTH = 300;

export const MAX_PREY = 250_000;
/** Of the model's own predators, and of its own obstacles. */
export const MAX_PIECES = 10_000;
/** Room for predators that are placed, and again for obstacles. */
export const MAX_PLACED = 30_000;
export const MIN_SIDE = 0.01;
export const MAX_SIDE = 400_000;
/** The size of any parameter or number of state. */
export const MAX_VALUE = 1e9;
/** The estimated time of one step: with the agents spread out, and with all at one point. */
export const MAX_STEP_SECONDS = 2;
export const MAX_CROWDED_STEP_SECONDS = 120;
