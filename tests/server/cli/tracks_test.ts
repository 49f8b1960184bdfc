import assert from "node:assert/strict";
import { findModel } from "../../../shared/models/registry.ts";
import { resolveSetup } from "../../../shared/models/setup.ts";
import { hoik, tempFolder } from "../../support/server.ts";
import { long } from "../../support/tracks.ts";

Deno.test("hoik tracks", async (t) => {
  using folder = tempFolder();
  const call = (line) => hoik(line.split(" "), { cwd: folder.path });
  const json = async (line) => JSON.parse((await call(`${line} --json`)).stdout);
  Deno.writeTextFileSync(`${folder.path}/a.csv`, long("frame,id,x,y"));

  await t.step("measure prints JSON, or a table with units", async () => {
    const { animals, frames, measures } = await json("tracks measure a.csv --fps 2 --scale 0,5");
    assert.deepEqual([animals, frames, measures.speed, measures.nearestNeighbour], [3, 6, 5, 20]);
    assert.match((await call("tracks measure a.csv")).stdout, /speed +5 +units\/frame/);
  });

  await t.step("import writes a recording that replay reads and does not verify", async () => {
    assert.equal((await call("tracks import a.csv --out a.csv")).code, 2);
    assert.match((await call("tracks import a.csv --out a.hoik")).stdout, /cannot be verified/);
    assert.equal((await json("replay info a.hoik")).tracks.frames, 6);
    const { stdout } = await call("replay export a.hoik");
    assert.match(stdout, /prey,2,195\.5,40\.25/);
    Deno.writeTextFileSync(`${folder.path}/b.csv`, stdout);
    assert.equal((await json("tracks measure b.csv")).measures.speed.toFixed(3), "150.000");
    const { code, stderr } = await call("replay verify a.hoik");
    assert.deepEqual([code, /imported tracks/.test(stderr)], [1, true]);
  });

  await t.step("a run's trajectories read back, without its predators", async () => {
    const run = await json("run --model fish --steps 40 --measure all --trajectories run.csv");
    // The table starts with the state before the first step, which a run does not measure.
    const path = `${folder.path}/run.csv`;
    Deno.writeTextFileSync(path, Deno.readTextFileSync(path).replace(/^0,.*\n/gm, ""));
    const { width, height } = findModel("fish").space(resolveSetup({ model: "fish" }).params);
    const { measures, predators } = await json(`tracks measure run.csv --wrap ${width}x${height}`);
    assert.ok(predators > 0);
    for (const name of ["speed", "nearestNeighbour", "polarization", "milling"]) {
      assert.ok(Math.abs(measures[name] / run.measures[name] - 1) < 1e-9, name);
    }
  });
});
