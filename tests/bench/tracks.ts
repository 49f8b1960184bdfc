import { decodeText } from "../../shared/text/decode.ts";
import { readTracks } from "../../shared/tracks/mod.ts";
import { type Bench, interleave } from "./report.ts";

const ANIMALS = 50;

/** Splits a table and converts its cells, with no checks, sorting or velocities. */
function plainParse(bytes: Uint8Array): Float64Array {
  const lines = decodeText(bytes).split("\n");
  const values = new Float64Array(4 * lines.length);
  for (let row = 1, at = 0; row < lines.length; row++) {
    for (const cell of lines[row].split(",")) values[at++] = Number(cell);
  }
  return values;
}

/** Reading a long table, beside the least that any reader must do with it. */
export const tracks: Bench = {
  name: "tracks",
  async run({ smoke }) {
    const rows = smoke ? 1000 : 1_000_000;
    const lines = Array.from({ length: rows }, (_, row) => {
      const [frame, id] = [Math.floor(row / ANIMALS), row % ANIMALS];
      const place = [Math.cos, Math.sin].map((wave) => 500 + 8 * id * wave(frame / 90 + id));
      return [frame, id, ...place.map((value) => value.toFixed(3))].join();
    });
    const bytes = new TextEncoder().encode(`frame,id,x,y\n${lines.join("\n")}`);
    const timed = (read: (bytes: Uint8Array) => unknown) => () => {
      const began = performance.now();
      read(bytes);
      return performance.now() - began;
    };
    const times = await interleave(smoke ? 1 : 5, {
      ours: timed(readTracks),
      plain: timed(plainParse),
    });
    return [{
      measure: "Reading a million rows of tracks",
      unit: "ms",
      ours: { label: "`readTracks`", samples: times.ours },
      baseline: { label: "`split` and `Number`", samples: times.plain },
    }];
  },
};
