/** A frame decoder that follows docs/reference/protocol.md and shares no code with the product. */
const TRACKS = ["prey", "predators", "obstacles"];

const signed = (value) => value % 2 === 0 ? value / 2 : -(value + 1) / 2;
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

class Bits {
  at = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  bits(count) {
    let value = 0;
    for (; count > 0; count--, this.at++) {
      if (this.at >= 8 * this.bytes.length) throw new Error("The bytes end early.");
      value = 2 * value + ((this.bytes[this.at >> 3] >> (7 - this.at % 8)) & 1);
    }
    return value;
  }

  number() {
    let zeros = 0;
    while (this.bits(1) === 0) zeros++;
    return 2 ** zeros - 1 + this.bits(zeros);
  }

  rice(order) {
    let zeros = 0;
    while (zeros < 14 && this.bits(1) === 0) zeros++;
    return zeros === 14 ? this.bits(9) : zeros * 2 ** order + this.bits(order);
  }

  align() {
    this.at = 8 * Math.ceil(this.at / 8);
  }
}

function readColumn(input, count, rise) {
  if (input.bits(1) === 1) {
    let value = 0;
    return times(count, () => value = (value + rise + signed(input.number())) | 0);
  }
  const [least, width] = [input.bits(32), input.bits(6)];
  return times(count, () => (least + input.bits(width)) | 0);
}

function readTrack(input, track, axes, channels) {
  if (track.length > 0) {
    let at = 0;
    times(input.number(), () => track.splice(at += input.number(), 1));
  }
  if (track.length > 0) {
    const order = input.bits(3);
    for (const { position, move } of track) {
      for (let axis = 0; axis < axes; axis++) {
        if (order < 7) move[axis] += signed(input.rice(order));
        position[axis] += move[axis];
      }
    }
    if (channels > 0 && input.bits(1) === 1) {
      if (track.length < 64) {
        for (const { values } of track) times(channels, (n) => values[n] += signed(input.number()));
      } else {
        times(channels, (n) => {
          let at = -1;
          times(input.number(), () => {
            at += input.number() + 1;
            track[at].values[n] += signed(input.number() + 1);
          });
        });
      }
    }
  }
  const entering = input.number();
  if (entering === 0) return;
  if (entering >= 64) {
    const ids = readColumn(input, entering, 1);
    const [positions, moves, values] = [axes, axes, channels]
      .map((count) => times(count, () => readColumn(input, entering, 0)));
    const row = (columns, at) => columns.map((column) => column[at]);
    return ids.forEach((id, at) =>
      track.push({
        id: id >>> 0,
        position: row(positions, at),
        move: row(moves, at),
        values: row(values, at),
      })
    );
  }
  const [i, p, m] = [input.bits(5) + 1, input.bits(5), input.bits(5)];
  times(entering, () =>
    track.push({
      id: input.bits(i),
      position: times(axes, () => signed(input.bits(p))),
      move: times(axes, () => signed(input.bits(m))),
      values: times(channels, () => signed(input.number())),
    }));
}

export class ReferenceDecoder {
  #tiles = new Map();
  #level = null;

  /** Takes the `arena` of a welcome or a sync. */
  constructor(arena) {
    this.arena = arena;
  }

  /** The frames of one message. `keys` lists the tiles that came as keyframes. */
  decode([tick, bytes]) {
    const input = new Bits(bytes);
    const frames = [];
    while (input.at < 8 * bytes.length) frames.push(this.#frame(input, tick));
    return frames;
  }

  #frame(input, firstTick) {
    const lists = { tiles: [], keys: [], captures: [], prey: [], predators: [], obstacles: [] };
    const frame = { tick: firstTick + input.number(), level: input.number(), ...lists };
    const chunks = input.number();
    input.align();
    if (frame.level !== this.#level) this.#tiles.clear();
    this.#level = frame.level;
    this.#tiles = new Map(times(chunks, () => this.#chunk(input, frame)));
    return frame;
  }

  #chunk(input, frame) {
    const { levels, space, channels } = this.arena;
    const { side, columns, grid, period } = levels[frame.level];
    const axes = space.depth > 0 ? 3 : 2;
    const tile = input.number();
    const key = input.bits(1) === 1;
    const tracks = key ? [[], [], []] : this.#tiles.get(tile);
    if (tracks === undefined) throw new Error(`Tile ${tile} changed before its keyframe.`);
    frame.tiles.push(tile);
    if (key) frame.keys.push(tile);
    const middle = [tile % columns, Math.floor(tile / columns)]
      .map((band) => Math.floor(((band + 0.5) * side) / grid)).concat(0);
    const place = (position) => position.map((steps, axis) => (middle[axis] + steps) * grid);
    TRACKS.forEach((name, index) => {
      readTrack(input, tracks[index], axes, channels[name].length);
      for (const { id, position, move, values } of tracks[index]) {
        const agent = { id, at: place(position), travel: move.map((m) => (m * grid) / period) };
        channels[name].forEach((channel, n) => agent[channel.name] = values[n] * channel.step);
        frame[name].push(agent);
      }
    });
    times(input.number(), () =>
      frame.captures.push({
        predator: input.number(),
        at: place(times(axes, () => signed(input.number()))),
      }));
    input.align();
    return [tile, tracks];
  }
}
