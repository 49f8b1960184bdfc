const FIRST_MS = 400;
const LONGEST_MS = 8000;

/**
 * How long to wait before the next attempt to connect. The wait is drawn from the upper three
 * quarters of a ceiling that doubles, so that a crowd does not come back all at once.
 *
 * @param failures Attempts that have failed since the last good connection.
 * @param draw A random number in [0, 1).
 */
export function backoffDelay(failures: number, draw: number): number {
  return Math.min(LONGEST_MS, FIRST_MS * 2 ** failures) * (0.25 + 0.75 * draw);
}
