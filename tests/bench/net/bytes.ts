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
    ];
  },
};
