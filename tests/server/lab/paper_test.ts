import assert from "node:assert/strict";
import { citationText } from "../../../shared/lab/citation.ts";
import { readVary, sweepJob } from "../../../shared/lab/sweep/mod.ts";
import { strongestInteractions } from "../../../shared/lab/sweep/interactions.ts";
import { VERSION } from "../../../server/version.ts";
import { hoik, tempFolder } from "../../support/server.ts";

/** The findings of a sweep in which a run's spacing is a formula of its parameters. */
const found = (vary, rest, formula = ({ pursuit }, seed) => pursuit + seed) =>
  sweepJob({ vary: vary.map(readVary), steps: 5, metrics: ["spacing"], ...rest }).run({
    attempt: (_, { params, seed }) =>
      Promise.resolve({
        ok: true,
        result: { hash: "", metrics: { spacing: formula(params, seed) } },
      }),
  });
const pairsIn = ({ sections }) =>
  sections[0].parts.filter(({ id }) => id?.includes("-and-"))
    .map(({ layers: [{ x, series }] }) => [x, series].sort().join());

Deno.test("a sweep's folder has its rows, units, methods and citation", async () => {
  using temp = tempFolder();
  const rows = Uint8Array.from([0xef, 0xbb, 0xbf, ...new TextEncoder().encode("prey\r\n4\r\n6")]);
  Deno.writeFileSync(`${temp.path}/mine.csv`, rows);
  const args = "lab sweep --rows mine.csv --vary preySpeed=4,5 --seeds 2 --steps 5 --out out";
  const { code, stderr } = await hoik(args.split(" "), { cwd: temp.path });
  assert.equal(code, 0, stderr);
  const read = (name) => Deno.readTextFileSync(`${temp.path}/out/${name}`);
  assert.deepEqual(Deno.readFileSync(`${temp.path}/out/input-rows.csv`), rows);
  assert.equal(read("runs.csv").match(/^\d,\d/gm).join(" "), "1,1 1,2 2,1 2,2 3,1 3,2 4,1 4,2");
  const { tables: [, { units }], methods } = JSON.parse(read("manifest.json"));
  assert.deepEqual(
    [units.preySpeed, units.spacing_low, units.captureRate, units.polarization],
    ["px/step", "px", "per step", ""],
  );
  assert.equal(read("methods.txt"), `${methods}\n`);
  assert.match(methods, /same 2 seeds.*Student's t 95%/);
  const ours = Deno.readTextFileSync(new URL("../../../CITATION.cff", import.meta.url));
  assert.deepEqual([read("CITATION.cff"), ours], [citationText(VERSION), citationText(VERSION)]);
});

Deno.test("the methods name only the intervals that a sweep has", async () => {
  const methods = async (rest) => (await found(["pursuit"], rest)).methods;
  assert.match(await methods({ design: "oat" }), /delta method/);
  assert.doesNotMatch(await methods({ design: "oat", seeds: 1 }), /95%/);
  assert.match(await methods({ design: "lhs", points: 5 }), /partial rank/);
  assert.doesNotMatch(await methods({}), /delta|rank/);
});

Deno.test("the pair that interacts is drawn first, on a grid and in a hypercube", async () => {
  const vary = ["cohesion=0:1", "pursuit=0:1", "avoidance=0:1"];
  const formula = (p) => 0.7 * p.cohesion + 4 * (p.pursuit - 0.5) * (p.avoidance - 0.5) + 2;
  for (const design of ["grid", "lhs"]) {
    const pairs = pairsIn(await found(vary, { design, seeds: 1 }, formula));
    assert.deepEqual([pairs.length, pairs[0]], [3, "avoidance,pursuit"]);
  }
  assert.deepEqual(pairsIn(await found(vary, { design: "oat" }, formula)), []);
  const together = [1, 2, 3].map((n) => ({ a: n, b: 2 * n, y: n }));
  assert.deepEqual(strongestInteractions(together, ["a", "b"], "y", false, 3), []);
});
