/** Constants of the rules, for the kernel and its plain definition. Valid in AssemblyScript too. */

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
