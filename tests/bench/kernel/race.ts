import { answerOf, denoScript } from "../processes.ts";
import { interleave } from "../report.ts";

const measure = (order) => answerOf(denoScript("kernel/contender.ts"), order);

/** Runs each order in turn, several times over, and returns each one's results. */
export function race(smoke, orders, rounds = 5) {
  const contenders = Object.entries(orders).map(([name, order]) => [
    name,
    () => measure(smoke ? { ...order, warmUp: 1, steps: 2 } : order),
  ]);
  return interleave(smoke ? 1 : rounds, Object.fromEntries(contenders));
}

/** The results' microseconds per step, times `scale`, as a series. */
export function times(label, results, scale = 1) {
  return {
    label,
    samples: results.map(({ microseconds }) => microseconds * scale),
  };
}
