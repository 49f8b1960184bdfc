/** Every arena ticks at this rate, whatever its model's own. */
export const TICKS_PER_SECOND = 60;

/** How many steps a model has taken once the arena has made `tick` ticks. */
export function stepsAfter(tick: number, stepsPerSecond: number): number {
  return Math.floor((tick * stepsPerSecond) / TICKS_PER_SECOND);
}
