import { FrameDecoder } from "../../../shared/protocol/frame_decoder.ts";
import { unpack } from "../../../shared/protocol/pack.ts";
import { MAX_BUNDLE } from "../../../shared/runtime/stream/bundling.ts";
import { messagesIn } from "../../../shared/runtime/transport.ts";
import { StreamRig } from "../../support/stream_rig.ts";
import { startPeer } from "../peers.ts";
import { atStudyDensity, record } from "./worlds.ts";

async function rowsFor(prey, targets, { seeds, ticks }) {
  const [ours, int16, float32] = [[], [], []];
  for (let seed = 1; seed <= seeds; seed++) {
    const { positions, messages } = record({
      seed,
      params: atStudyDensity(prey),
    }, ticks + 1);
    ours.push(
      messages.slice(1).flat().reduce((sum, { length }) => sum + length, 0) /
        ticks,
    );
    await using peer = await startPeer("colyseus_bytes.js", positions);
    int16.push(peer.int16);
    float32.push(peer.float32);
  }
  const row = {
    measure: `Bytes per tick, ${prey.toLocaleString("en")} prey`,
    unit: "B",
    ours: { label: "whole payload", samples: ours },
  };
  return [
    {
      ...row,
      baseline: { label: "Colyseus schema, 16-bit", samples: int16 },
      targets,
    },
    { ...row, baseline: { label: "Colyseus schema, f32", samples: float32 } },
  ];
}

/** How far apart two lists of points are: the root of the mean square, and the most. */
function apart(pairs) {
  const squares = pairs.map(([a, b]) => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);
  const sum = squares.reduce((a, b) => a + b);
  return {
    rms: Math.sqrt(sum / squares.length),
    most: Math.sqrt(squares.reduce((a, b) => Math.max(a, b))),
  };
}

/** What one spectator is sent, and what a page draws of it at each tick, in straight lines. */
function watched(seed, ticks, bundle) {
  const rig = new StreamRig({}, { seed, bundle });
  const [truth, sent] = [new Map(), new Map()];
  const reader = rig.attach();
  rig.run(60);
  const before = reader.bytes;
  const decoder = new FrameDecoder(rig.mirror.info);
  const byId = ({ count, id, x, y }) => {
    const points = [];
    for (let row = 0; row < count; row++) points[id[row]] = [x[row], y[row]];
    return points;
  };
  rig.onTick = () => truth.set(rig.arena.tick, byId(rig.arena.simulation.prey));
  rig.run(ticks);
  for (const { bytes } of reader.writes) {
    for (const message of messagesIn(bytes).map(unpack).filter(Array.isArray)) {
      decoder.decode(message, (scene) => sent.set(scene.tick, byId(scene.prey)));
    }
  }
  const { period } = rig.mirror.info.levels[reader.frame.level];
  const drawn = (tick, id) => {
    const from = tick - tick % period;
    const [a, b] = [from, from + period].map((at) => sent.get(at)[id]);
    return a.map((value, axis) => value + ((tick - from) / period) * (b[axis] - value));
  };
  const [framed, between, bends] = [[], [], []];
  for (let tick = 70; tick < 40 + ticks; tick++) {
    truth.get(tick).forEach((point, id) => {
      if (sent.has(tick)) framed.push([sent.get(tick)[id], point]);
      // A prey that is caught jumps, and a page does not draw the way.
      const [early, late] = [tick - 4, tick + 4].map((at) => truth.get(at)[id]);
      if (Math.hypot(early[0] - late[0], early[1] - late[1]) > 8.01 * rig.arena.params.preySpeed) {
        return;
      }
      const [last, now, next] = [-1, 0, 1].map((step) => drawn(tick + step, id));
      between.push([now, point]);
      bends.push([next, now.map((value, axis) => 2 * value - last[axis])]);
    });
  }
  return {
    bytes: (reader.bytes - before) / ticks,
    ...{ sent: apart(framed).most, drawn: apart(between).rms, bend: apart(bends).rms },
  };
}

function crowdRows({ seeds, ticks }) {
  const [crowd, alone] = [MAX_BUNDLE, 1].map((bundle) =>
    Array.from({ length: seeds }, (_, n) => watched(n + 1, ticks, bundle))
  );
  const row = (measure, unit, name, targets) => ({
    ...{ measure, unit, targets },
    ours: { label: "in a crowd", samples: crowd.map((one) => one[name]) },
    baseline: { label: "alone", samples: alone.map((one) => one[name]) },
  });
  return [
    row("Bytes per tick to a spectator", "B", "bytes", [{ on: "value", atMost: 40 }]),
    row("Largest error of a position sent", "px", "sent", [{ on: "value", atMost: 0.5 }]),
    row("Change of drawn velocity in a tick, RMS", "px", "bend", [{ on: "ratio", atMost: 1 }]),
    row("Error of a position drawn, RMS", "px", "drawn"),
  ];
}

/** All that a spectator is sent, against Colyseus's patches for the same prey's positions alone. */
export const bytes = {
  name: "bytes",
  needsPeers: true,
  async run({ smoke }) {
    const size = smoke ? { seeds: 1, ticks: 120 } : { seeds: 3, ticks: 1800 };
    return [
      ...await rowsFor(100, [{ on: "value", atMost: 80 }, {
        on: "ratio",
        atMost: 0.1,
      }], size),
      ...await rowsFor(1000, [{ on: "value", atMost: 600 }], size),
      ...crowdRows(size),
    ];
  },
};
