/**
 * Functions that give the same bits in every runtime, which `Math`'s do not. They use only
 * arithmetic and `sqrt`, and are within a few units in the last place of the true value.
 */

export const TAU = 2 * Math.PI;

/** π/2 in three parts. The first two have 33 bits, so their product with a quadrant is exact. */
const HALF_PI = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487959506e-21];
/** ln 2 in two parts, likewise. */
const LN2 = [0.6931471803691238, 1.9082149292705877e-10];

/** The coefficients of a series, highest first. */
function series(terms: number, coefficient: (n: number) => number): Float64Array {
  return Float64Array.from({ length: terms }, (_, i) => coefficient(terms - 1 - i));
}

function factorial(n: number): number {
  return n < 2 ? 1 : n * factorial(n - 1);
}

const alternate = (n: number): number => n % 2 === 0 ? 1 : -1;
const SINE = series(8, (n) => -alternate(n) / factorial(2 * n + 3));
const COSINE = series(8, (n) => -alternate(n) / factorial(2 * n + 2));
const ARCTANGENT = series(11, (n) => -alternate(n) / (2 * n + 3));
const EXPONENTIAL = series(13, (n) => 1 / factorial(n + 1));
const LOGARITHM = series(10, (n) => 1 / (2 * n + 3));

function evaluate(coefficients: Float64Array, x: number): number {
  let sum = 0;
  for (let i = 0; i < coefficients.length; i++) sum = sum * x + coefficients[i];
  return sum;
}

/**
 * Takes `point.x` as an angle, and leaves its cosine there and its sine in `point.y`. Working in
 * place keeps the fractions off the heap. Accurate for angles up to a million radians.
 */
export function toCircle(point: { x: number; y: number }): void {
  const angle = point.x;
  const quadrant = Math.round(angle * (2 / Math.PI));
  const rest = angle - quadrant * HALF_PI[0] - quadrant * HALF_PI[1] - quadrant * HALF_PI[2];
  const square = rest * rest;
  const cosine = 1 + square * evaluate(COSINE, square);
  const sine = rest + rest * square * evaluate(SINE, square);
  const sign = quadrant & 2 ? -1 : 1;
  point.x = sign * (quadrant & 1 ? -sine : cosine);
  point.y = sign * (quadrant & 1 ? cosine : sine);
}

const circle = { x: 0.5, y: 0.5 };

/** Accurate for angles up to a million radians. */
export function sin(angle: number): number {
  circle.x = angle;
  toCircle(circle);
  return circle.y;
}

/** Accurate for angles up to a million radians. */
export function cos(angle: number): number {
  circle.x = angle;
  toCircle(circle);
  return circle.x;
}

/** The arctangent of a number from 0 to 1. Halving the angle twice makes the series short. */
function smallArctangent(tangent: number): number {
  const half = tangent / (1 + Math.sqrt(1 + tangent * tangent));
  const quarter = half / (1 + Math.sqrt(1 + half * half));
  const square = quarter * quarter;
  return 4 * (quarter + quarter * square * evaluate(ARCTANGENT, square));
}

/** The angle of the vector (x, y), from -π to π. It is 0 for the zero vector. */
export function atan2(y: number, x: number): number {
  const across = Math.abs(x);
  const up = Math.abs(y);
  if (across === 0 && up === 0) return 0;
  const acute = up <= across
    ? smallArctangent(up / across)
    : Math.PI / 2 - smallArctangent(across / up);
  const angle = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -angle : angle;
}

const bits = new DataView(new ArrayBuffer(8));

/** 2 to a whole power from -1022 to 1023, exactly. */
export function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** e to a power. Gives 0 below -708 and infinity above 709. */
export function exp(power: number): number {
  if (power < -708) return 0;
  if (power > 709) return Infinity;
  const twos = Math.round(power * Math.LOG2E);
  const rest = power - twos * LN2[0] - twos * LN2[1];
  return (1 + rest * evaluate(EXPONENTIAL, rest)) * powerOfTwo(twos);
}

/** The natural logarithm of a number from 1e-300 to 1e300. */
export function log(value: number): number {
  bits.setFloat64(0, value * Math.SQRT2);
  const twos = (bits.getUint32(0) >>> 20) - 1023;
  const nearOne = value * powerOfTwo(-twos);
  const ratio = (nearOne - 1) / (nearOne + 1);
  const square = ratio * ratio;
  return twos * LN2[0] +
    (twos * LN2[1] + 2 * (ratio + ratio * square * evaluate(LOGARITHM, square)));
}

/** The cube root of a number that is not negative. */
export function cbrt(value: number): number {
  if (value === 0) return 0;
  const guess = exp(log(value) / 3);
  return guess - (guess - value / (guess * guess)) / 3;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** A position brought into [0, `period`), or left as it is if that is 0. */
export function wrapped(position: number, period: number): number {
  if (period === 0 || (position >= 0 && position < period)) return position;
  const inside = position - period * Math.floor(position / period);
  return inside >= 0 && inside < period ? inside : 0;
}
