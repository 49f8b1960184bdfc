/** Vectors as plain lists, for writing a model's rules out in a test without the engine's help. */

export const times = (factor, a) => a.map((value) => factor * value);
export const plus = (first, ...rest) =>
  rest.reduce((sum, b) => sum.map((value, i) => value + b[i]), first);
export const minus = (a, b) => plus(a, times(-1, b));
export const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
export const norm = (a) => Math.hypot(...a);
export const unit = (a) => times(norm(a) < 1e-9 ? 0 : 1 / norm(a), a);
export const cap = (a, limit) => norm(a) > limit ? times(limit, unit(a)) : a;

/** Every body as seen from a point, with its row, the offset `to` it and its distance `d`. */
export function seenFrom(point, bodies, periods = []) {
  return bodies.map((body, row) => {
    const to = minus(body.at, point).map((gap, i) =>
      periods[i] ? gap - periods[i] * Math.round(gap / periods[i]) : gap
    );
    return { ...body, row, to, d: norm(to) };
  });
}
