/**
 * Running metrics. Each is a total over a weight, so that a rate per predator-step and a mean per
 * step are kept the same way.
 */
export class Tally {
  /** How many steps have been added. A model uses it to take costly metrics less often. */
  samples = 0;
  readonly #sums = new Map<string, { total: number; weight: number }>();

  /**
   * @param live Whether it takes one step only, to be shown as it is. For a rate of rare events, a
   * model may then add its recent steps in place of the latest.
   */
  constructor(names: readonly string[], readonly live: boolean = false) {
    for (const name of names) this.#sums.set(name, { total: 0, weight: 0 });
  }

  /** Whether it was asked for a metric. A model may skip a costly one that it was not. */
  wants(name: string): boolean {
    return this.#sums.has(name);
  }

  /** Adds to a metric. A name that the tally was not asked for is passed over. */
  add(name: string, total: number, weight = 1): void {
    const sum = this.#sums.get(name);
    if (sum === undefined) return;
    sum.total += total;
    sum.weight += weight;
  }

  /** Each metric's mean, or null where there was nothing to average. */
  means(): Record<string, number | null> {
    return Object.fromEntries(
      [...this.#sums].map((
        [name, { total, weight }],
      ) => [name, weight > 0 ? total / weight : null]),
    );
  }
}
