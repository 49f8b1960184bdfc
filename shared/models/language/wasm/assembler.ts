/** Writes WebAssembly's binary format. Instructions are functions of their operands. */

/** Bytes, nested in any way. */
export type Code = number | readonly Code[];

export const I32 = 0x7f;
export const V128 = 0x7b;
const END = 0x0b;
const NO_RESULT = 0x40;

function unsigned(value: number): Code {
  return value < 0x80 ? value : [value & 0x7f | 0x80, unsigned(value >>> 7)];
}

function signed(value: number): Code {
  return value >= -0x40 && value < 0x40 ? value & 0x7f : [value & 0x7f | 0x80, signed(value >> 7)];
}

function write(code: readonly Code[], bytes: number[]): number[] {
  for (let at = 0; at < code.length; at++) {
    const part = code[at];
    if (typeof part === "number") bytes.push(part);
    else write(part, bytes);
  }
  return bytes;
}

function sized(code: readonly Code[]): Code {
  const bytes = write(code, []);
  return [unsigned(bytes.length), bytes];
}

function listOf(items: readonly Code[]): Code[] {
  return [unsigned(items.length), items];
}

function nameOf(ascii: string): Code {
  return listOf([...ascii].map((letter) => letter.charCodeAt(0)));
}

type Instruction = (...operands: Code[]) => Code;
/** The address is the sum of a number and of what some code gives. */
type Access = (offset: number, index?: Code, ...operands: Code[]) => Code;

function instruction(opcode: Code): Instruction {
  return (...operands) => (operands.push(opcode), operands);
}

function simd(opcode: number): Instruction {
  return instruction(write([0xfd, unsigned(opcode)], []));
}

function access(opcode: Code): Access {
  return (offset, index = int(0), ...operands) => [index, operands, opcode, 2, unsigned(offset)];
}

export function int(value: number): Code {
  return [0x41, signed(value)];
}

const BITS = new DataView(new ArrayBuffer(4));

function bytesOf(word: number): Code {
  return [word & 255, (word >> 8) & 255, (word >> 16) & 255, word >>> 24];
}

export const i32 = {
  load: access(0x28),
  store: access(0x36),
  eqz: instruction(0x45),
  eq: instruction(0x46),
  lt: instruction(0x48),
  ltUnsigned: instruction(0x49),
  le: instruction(0x4c),
  ctz: instruction(0x68),
  add: instruction(0x6a),
  sub: instruction(0x6b),
  mul: instruction(0x6c),
  or: instruction(0x72),
  shl: instruction(0x74),
  shr: instruction(0x75),
} as const;

export const v128 = {
  load: access([0xfd, 0x00]),
  loadSplat: access([0xfd, 0x09]),
  store: access([0xfd, 0x0b]),
  not: simd(0x4d),
  and: simd(0x4e),
  /** The first, where the second is not set. */
  andNot: simd(0x4f),
  or: simd(0x50),
  /** The first where the third is set, and the second elsewhere. */
  blend: simd(0x52),
  anyTrue: simd(0x53),
  /** Four lanes out of the eight of two vectors. */
  shuffle: (a: Code, b: Code, ...lanes: number[]): Code => [
    [a, b, 0xfd, 0x0d],
    lanes.map((lane) => [0, 1, 2, 3].map((byte) => 4 * lane + byte)),
  ],
  loadLane: (offset: number, index: Code, into: Code, lane: number): Code => [
    access([0xfd, 0x56])(offset, index, into),
    lane,
  ],
} as const;

export const i32x4 = {
  of: (...lanes: number[]): Code => [0xfd, 0x0c, lanes.map(bytesOf)],
  all: (value: number): Code => i32x4.splat(int(value | 0)),
  splat: simd(0x11),
  lane: (vector: Code, lane: number): Code => [vector, 0xfd, 0x1b, lane],
  eq: simd(0x37),
  lt: simd(0x39),
  bitmask: simd(0xa4),
  shl: simd(0xab),
  shr: simd(0xac),
  shrUnsigned: simd(0xad),
  add: simd(0xae),
  sub: simd(0xb1),
  mul: simd(0xb5),
  minUnsigned: simd(0xb7),
  xor: simd(0x51),
} as const;

export const f32x4 = {
  all: (value: number): Code => (BITS.setFloat32(0, value), i32x4.all(BITS.getInt32(0))),
  eq: simd(0x41),
  ne: simd(0x42),
  lt: simd(0x43),
  le: simd(0x45),
  floor: simd(0x68),
  nearest: simd(0x6a),
  abs: simd(0xe0),
  neg: simd(0xe1),
  sqrt: simd(0xe3),
  add: simd(0xe4),
  sub: simd(0xe5),
  mul: simd(0xe6),
  div: simd(0xe7),
  /** Both give the first operand if either is not a number. */
  min: simd(0xea),
  max: simd(0xeb),
  fromInt: simd(0xfa),
} as const;

/** The first if the third is not zero, and otherwise the second. */
export const select: Instruction = instruction(0x1b);
/** From an address, with a byte, for a length. */
export const fill: Instruction = instruction([0xfc, 0x0b, 0]);

export function when(condition: Code, body: Code, otherwise?: Code): Code {
  return [condition, 0x04, NO_RESULT, body, otherwise === undefined ? [] : [0x05, otherwise], END];
}

export function doWhile(body: Code, condition: Code): Code {
  return [0x03, NO_RESULT, body, condition, 0x0d, 0, END];
}

/** Runs a body with a local at `first`, `first + step` and so on, while it is less than `end`. */
export function forRange(local: Local, first: Code, end: Code, step: number, body: Code): Code {
  const next = [body, local.set(i32.add(local.get, int(step)))];
  return [local.set(first), when(i32.lt(local.get, end), doWhile(next, i32.lt(local.get, end)))];
}

export class Local {
  readonly get: Code;

  constructor(private readonly index: number) {
    this.get = [0x20, unsigned(index)];
  }

  set(value: Code): Code {
    return [value, 0x21, unsigned(this.index)];
  }
}

/** A function of a task and a chunk, which returns nothing. */
export class Procedure {
  static readonly task: Code = new Local(0).get;
  static readonly chunk: Code = new Local(1).get;
  readonly #types: number[] = [];

  local(type: typeof I32 | typeof V128): Local {
    return new Local(this.#types.push(type) + 1);
  }

  finish(body: Code): Code {
    return sized([listOf(this.#types.map((type) => [1, type])), body, END]);
  }
}

/**
 * A module that imports `env.memory`, and exports `work(task, chunk)`, as a `ThreadPool` expects.
 *
 * @param tasks Finished procedures, by their numbers.
 */
export function assemble(
  tasks: readonly Code[],
  pages: number,
  shared: boolean,
): Uint8Array<ArrayBuffer> {
  const section = (id: number, items: readonly Code[]) => [id, sized(listOf(items))];
  const { task, chunk } = Procedure;
  const calls = tasks.map((_, index) =>
    when(i32.eq(task, int(index)), [task, chunk, 0x10, unsigned(index), 0x0f])
  );
  const functions = [...tasks, new Procedure().finish(calls)];
  const limits = [shared ? 3 : 1, unsigned(pages), unsigned(pages)];
  return new Uint8Array(write([
    [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    section(1, [[0x60, listOf([I32, I32]), listOf([])]]),
    section(2, [[nameOf("env"), nameOf("memory"), 2, limits]]),
    section(3, functions.map(() => 0)),
    section(7, [[nameOf("work"), 0, unsigned(tasks.length)]]),
    section(10, functions),
  ], []));
}
