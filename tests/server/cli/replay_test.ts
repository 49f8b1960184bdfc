import assert from "node:assert/strict";
import { metricsCsv } from "../../../shared/recording/metrics_table.ts";
import { openRecording } from "../../../shared/recording/reader.ts";
import { trajectoriesCsv } from "../../../shared/recording/trajectories_table.ts";
import { rewrite, sampleRecording } from "../../support/recordings.ts";
import { hoik } from "../../support/server.ts";

Deno.test("hoik replay", async (t) => {
  const cwd = await Deno.makeTempDir({ prefix: "hoik-" });
  await using _ = { [Symbol.asyncDispose]: () => Deno.remove(cwd, { recursive: true }) };
  const bytes = sampleRecording({ params: { prey: 20 } });
  const recording = openRecording(bytes);
  const files = {
    whole: bytes,
    cut: bytes.subarray(0, bytes.length - 1500),
    changed: rewrite(bytes, { reel: ({ tick, hashes }) => hashes[16] ^= +(tick === 120) }),
    older: rewrite(bytes, {
      header: (header) => Object.assign(header, { engine: 0, title: "\x1b[2Jold" }),
    }),
    newer: bytes.with(9, 4),
    foreign: new TextEncoder().encode("tick,x\n"),
  };
  for (const [name, file] of Object.entries(files)) await Deno.writeFile(`${cwd}/${name}`, file);
  const replay = (line) => hoik(["replay", ...line.split(" ")], { cwd });
  const expect = (calls) =>
    Promise.all(calls.map(async ([line, status, words]) => {
      const { code, stdout, stderr } = await replay(line);
      assert.deepEqual([code, status === 0 ? stderr : stdout], [status, ""], line);
      assert.match(stdout + stderr, words);
    }));

  await t.step("verify exits with 0 only for a whole file that matches", () =>
    expect([
      ["verify whole", 0, new RegExp(`all 301 hashes.*${recording.hashAt(300)}`)],
      ["verify changed", 1, /First difference at tick 122 \(0:02\)/],
      ["verify cut", 1, /truncated: it plays up to 0:04 of 0:05\. Up to there, all .* match/],
      ["verify older", 1, /cannot compare it: version 0 of its model/],
    ]));

  await t.step("a wrong call or file exits with 2", () =>
    expect([
      ["verify", 2, /hoik replay verify FILE/],
      ["verfy whole", 2, /Did you mean "verify"/],
      ["verify absent", 2, /Cannot read absent/],
      ["verify foreign", 2, /foreign: .*not a Hoik Arena recording/],
      ["info newer", 2, /format 4/],
      ["export whole --table metric", 2, /Did you mean "metrics"/],
    ]));

  await t.step("info describes a file, with nothing that a terminal would obey", async () => {
    await expect([["info older", 0, /title +\[2Jold/]]);
    const { from, problem, model } = JSON.parse((await replay("info cut --json")).stdout);
    assert.deepEqual([from, problem.kind, model], [0, "truncated", "hoik"]);
  });

  await t.step("export prints the library's tables, and warns of a cut", async () => {
    const { stdout } = await replay("export whole --from 100 --to 200 --every 10");
    assert.equal(
      stdout,
      [...trajectoriesCsv(recording, { from: 100, to: 200, every: 10 })].join(""),
    );
    const cut = await replay("export cut --table metrics");
    assert.equal(cut.stdout, [...metricsCsv(openRecording(files.cut))].join(""));
    assert.deepEqual([cut.code, /truncated/.test(cut.stderr)], [0, true]);
  });
});
