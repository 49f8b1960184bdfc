import assert from "node:assert/strict";
import { chunksOf } from "../../../../shared/runtime/stream/packet.ts";
import { FULL } from "../../../support/sample.ts";
import { atDensity, commander, StreamRig } from "../../../support/stream_rig.ts";

/** What a spectator receives per tick, from the welcome on. */
function bytesPerTick(params, ticks, seed) {
  const rig = new StreamRig(params, { seed });
  const reader = rig.attach();
  rig.run(ticks);
  assert.deepEqual([reader.frame.tick, reader.frame.level], [ticks, 0]);
  assert.ok(reader.all("metrics").length >= ticks / 20 - 1);
  return reader.bytes / ticks;
}

for (const [limit, prey, ticks] of [[80, 100, 1500], [600, 1000, 500]]) {
  const worlds = [
    {},
    ...prey > 100 ? [{ predators: 20, minPredators: 20, maxPredators: 100, obstacles: 40 }] : [],
  ];
  for (const more of worlds) {
    Deno.test(`${prey} prey and ${more.predators ?? 2} hoiks take at most ${limit} bytes a tick`, () => {
      for (const seed of FULL ? [1, 2, 3, 4, 5] : [1]) {
        const bytes = bytesPerTick(
          { ...atDensity(prey), ...more },
          FULL ? 10 * ticks : ticks,
          seed,
        );
        assert.ok(bytes <= limit, `${bytes} bytes with seed ${seed}`);
      }
    });
  }
}

Deno.test("a tile is encoded once for everyone, and only while someone looks at it", () => {
  const rig = new StreamRig(atDensity(3000));
  const encoded = () => chunksOf(rig.packet).flatMap((tiles) => [...tiles.keys()]);
  rig.run(20);
  assert.deepEqual([rig.packet.bytes.length, rig.packet.metrics], [0, undefined]);
  const { side } = rig.mirror.roster.arena.levels[0];
  const look = (x) => rig.attach({ view: { x, y: 0, width: side, height: 1 } });
  const readers = [look(1), look(2), look(side + 1)];
  rig.run(5);
  assert.deepEqual([rig.packet.index.length / 6, encoded()], [3, [0, 1, 2]]);
  assert.equal(readers[0].writes.at(-1).bytes, readers[1].writes.at(-1).bytes);
  rig.broadcaster.detach(readers[0].viewer);
  rig.broadcaster.setStreaming(readers[1].viewer, false);
  rig.run(3);
  assert.deepEqual(encoded(), [1, 2]);
  rig.broadcaster.detach(readers[2].viewer);
  rig.run(3);
  assert.equal(rig.packet.bytes.length, 0);
});

Deno.test("a paused arena is quiet, but shows itself to a newcomer and shows a placement", () => {
  const rig = new StreamRig();
  const { join, place } = commander(rig.arena);
  rig.run(7);
  rig.arena.apply({ type: "configure", paused: true });
  const reader = rig.attach();
  rig.run(40);
  assert.deepEqual([reader.frame.tick, reader.frame.prey.length], [7, 100]);
  assert.equal(reader.all("metrics")[0].tick, 7);
  const { bytes } = reader;
  rig.run(60);
  assert.equal(reader.bytes, bytes);
  const { id } = place(join(), "obstacle", 5, 5);
  rig.run(1);
  assert.deepEqual(reader.frame.obstacles.find((obstacle) => obstacle.id === id).at, [5, 5]);
});

Deno.test("the overview shows where the prey are, to those who name a view of a tiled world", () => {
  const rig = new StreamRig(atDensity(3000));
  const [mapped, whole] = [rig.attach({ view: { x: 0, y: 0, width: 9, height: 9 } }), rig.attach()];
  const { x, y, count } = rig.arena.simulation.prey;
  for (let row = 0; row < count; row++) [x[row], y[row]] = [x[row] / 3, y[row] / 3];
  rig.run(17);
  const [{ columns, rows, density }] = mapped.all("overview");
  assert.deepEqual([columns, rows, density.length, Math.max(...density)], [48, 34, 48 * 34, 255]);
  assert.ok(density[5 * columns + 5] > 0);
  assert.ok(
    density.every((value, cell) => value === 0 || (cell % columns < 18 && cell < 14 * columns)),
  );
  assert.deepEqual(whole.all("overview"), []);
});
