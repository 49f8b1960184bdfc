/** Functions that are spelled out in arithmetic, so that every backend gives the same bits. */
import { TAU } from "../../../engine/math.ts";
import { type Graph, isConstant, type Node, type Operand } from "./graph.ts";

/** Each series has its lowest coefficient first. */
const SINE = [1, -1 / 6, 1 / 120, -1 / 5040, 1 / 362880, -1 / 39916800, 1 / 6227020800];
const EXPONENTIAL = [1, 1, 1 / 2, 1 / 6, 1 / 24, 1 / 120, 1 / 720, 1 / 5040];
const LOGARITHM = [2, 2 / 3, 2 / 5, 2 / 7, 2 / 9];
const ARCTANGENT = [1, -1 / 3, 1 / 5, -1 / 7, 1 / 9];
/** ln 2 in two parts. The first is short, so its product with an exponent is exact. */
const LN2 = [0.693359375, Math.LN2 - 0.693359375];
const MOST_MULTIPLIED = 16;

function series(g: Graph, coefficients: readonly number[], x: Node): Node {
  return coefficients.reduceRight((sum, next) => g.add(next, g.mul(x, sum)), g.constant(0));
}

/** The sine of an angle in whole turns. */
function sineOfTurns(g: Graph, turns: Node): Node {
  const rest = g.sub(turns, g.op("nearest", turns));
  const size = g.op("abs", rest);
  const acute = g.mul(g.min(size, g.sub(0.5, size)), TAU);
  const sine = g.min(1, g.mul(acute, series(g, SINE, g.mul(acute, acute))));
  return g.select(g.lt(rest, 0), g.neg(sine), sine);
}

export function sin(g: Graph, angle: Operand): Node {
  return sineOfTurns(g, g.mul(angle, 1 / TAU));
}

export function cos(g: Graph, angle: Operand): Node {
  return sineOfTurns(g, g.add(g.mul(angle, 1 / TAU), 0.25));
}

/** From -π to π, and 0 for the zero vector. */
export function atan2(g: Graph, y: Node, x: Node): Node {
  const [across, up] = [g.op("abs", x), g.op("abs", y)];
  const halve = (t: Node) => g.op("div", t, g.add(1, g.op("sqrt", g.add(1, g.mul(t, t)))));
  const quarter = halve(halve(g.div(g.min(across, up), g.max(across, up))));
  const small = g.mul(g.mul(4, quarter), series(g, ARCTANGENT, g.mul(quarter, quarter)));
  const acute = g.select(g.le(up, across), small, g.sub(Math.PI / 2, small));
  const angle = g.select(g.lt(x, 0), g.sub(Math.PI, acute), acute);
  return g.select(g.lt(y, 0), g.neg(angle), angle);
}

/** The power is kept from -87 to 87. */
export function exp(g: Graph, power: Node): Node {
  const x = g.clamp(power, -87, 87);
  const twos = g.op("nearest", g.mul(x, Math.LOG2E));
  const rest = g.sub(g.sub(x, g.mul(twos, LN2[0])), g.mul(twos, LN2[1]));
  return g.mul(series(g, EXPONENTIAL, rest), g.op("powerOfTwo", twos));
}

/** The value is kept from 1e-37 to 1e37. */
export function log(g: Graph, value: Node): Node {
  const x = g.clamp(value, 1e-37, 1e37);
  const twos = g.op("exponent", g.mul(x, Math.SQRT2));
  const nearOne = g.mul(x, g.op("powerOfTwo", g.neg(twos)));
  const ratio = g.op("div", g.sub(nearOne, 1), g.add(nearOne, 1));
  return g.add(g.mul(twos, Math.LN2), g.mul(ratio, series(g, LOGARITHM, g.mul(ratio, ratio))));
}

/** 0 for a negative number. */
export function sqrt(g: Graph, value: Node): Node {
  return g.op("sqrt", g.max(0, value));
}

/** Unless the power is a small whole constant, a base that is not positive gives 0. */
export function pow(g: Graph, base: Node, power: Node): Node {
  if (isConstant(power, 0.5)) return sqrt(g, base);
  const times = Math.abs(power.value);
  if (isConstant(power) && Number.isInteger(times) && times <= MOST_MULTIPLIED) {
    let product = g.constant(1);
    for (let done = 0; done < times; done++) product = g.mul(product, base);
    return power.value < 0 ? g.div(1, product) : product;
  }
  const otherwise = g.select(g.op("eq", power, 0), 1, 0);
  return g.select(g.lt(0, base), exp(g, g.mul(power, log(g, base))), otherwise);
}

/** Has the sign of the divisor. */
export function remainder(g: Graph, a: Node, b: Node): Node {
  return g.sub(a, g.mul(b, g.op("floor", g.div(a, b))));
}

/** A standard normal draw from two uniform ones, after Box and Muller. */
export function normal(g: Graph, first: Node, second: Node): Node {
  return g.mul(sqrt(g, g.mul(-2, log(g, g.sub(1, first)))), sineOfTurns(g, second));
}
