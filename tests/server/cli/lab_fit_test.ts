import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { hoik, tempFolder } from "../../support/server.ts";

const WORLD = "--model vicsek --set width=3 --set height=3";
const FIT = `${WORLD} --scale 1 --runs 500 --burn-in 50 --vary noise=0:6 --vary fear=0:5`;

async function succeed(line, ...more) {
  const { code, stdout, stderr } = await hoik([...line.split(" "), ...more]);
  assert.equal(code, 0, stderr);
  return stdout;
}

Deno.test("lab fit", async (t) => {
  using folder = tempFolder();
  const path = (...names) => join(folder.path, ...names);
  const read = (...names) => Deno.readTextFileSync(path(...names));
  const film = `run ${WORLD} --set prey=10 --steps 130 --burn-in 50 --every 2`;
  await succeed(`${film} --set noise=2 --trajectories`, path("known.csv"));
  const fit = (file, out, flags) =>
    succeed(`lab fit ${FIT} ${flags}`, "--tracks", path(file), "--out", path(out));

  await t.step("finds a known parameter, and the same bytes on any threads", async () => {
    const said = await fit("known.csv", "one", "--threads 1");
    assert.match(said, /^noise: .*90% interval.*, determined\.$/m);
    assert.match(said, /^fear: undetermined/m);
    const [, , , low, high] = read("one", "estimates.csv").split("\n")[1].split(",");
    assert.ok(low < 2 && 2 < high, `${low} to ${high}`);
    await fit("known.csv", "two", "--threads 2");
    for (const { name } of Deno.readDirSync(path("one"))) {
      assert.equal(read("one", name), read("two", name), name);
    }
  });

  await t.step("resumes from a journal that was cut short", async () => {
    const journal = read("two", "journal.jsonl");
    Deno.writeTextFileSync(path("two", "journal.jsonl"), journal.slice(0, journal.length >> 1));
    const said = await fit("known.csv", "two", "--threads 1");
    assert.match(said, /500 runs, 2\d\d of them from stored results/);
    assert.equal(read("two", "report.html"), read("one", "report.html"));
  });

  await t.step("gives no estimate anywhere for tracks that the model cannot make", async () => {
    await succeed(`${film} --set speed=0.1 --trajectories`, path("fast.csv"));
    const said = await fit("fast.csv", "fast", `--threads 1 --reuse ${path("one")}`);
    assert.match(said, /fits these tracks at no setting/);
    assert.match(said, /Speed is [\d.]+ in the tracks, which is out of reach/);
    assert.doesNotMatch(said, /^noise/m);
    assert.doesNotMatch(read("fast", "report.html"), /<h2>Estimates/);
    for (const name of ["estimates.csv", "posterior.csv"]) {
      assert.equal(read("fast", name).trim().split("\n").length, 1);
    }
    assert.equal(JSON.parse(read("fast", "manifest.json")).protocol.outcome.fits, false);
  });

  await t.step("refuses a wrong fit before it writes anything", async () => {
    const tracks = ["--tracks", path("known.csv")];
    const cases = [
      [[], /--tracks FILE/],
      [[...tracks, "--set", "noise=1"], /both set and varied/],
      [[...tracks, "--set", "prey=50"], /the tracks' 10 animals/],
    ];
    for (const [args, message] of cases) {
      const { code, stderr } = await hoik(
        ["lab", "fit", ...FIT.split(" "), ...args, "--out", path("no")],
      );
      assert.deepEqual([code, existsSync(path("no"))], [2, false]);
      assert.match(stderr, message);
    }
  });
});
