import assert from "node:assert/strict";
import { run } from "../../shared/lab/run.ts";
import { bundle } from "../../tools/targets.ts";
import PINNED from "../fixtures/hashes.json" with { type: "json" };
import { launchBrowser } from "../support/browser.ts";
import { AWKWARD, EDITS, EXAMPLES } from "../support/model_files.ts";

Deno.test("Chromium, with no shared memory, gets Deno's hashes and metrics to the last bit", async () => {
  const options = {
    entryPoints: ["shared/mod.ts"],
    outdir: "dist/none",
    format: "iife",
  };
  const [code] = (await bundle({ ...options, globalName: "engine" })).values();
  await using browser = await launchBrowser();
  const page = await browser.newPage();
  await page.addScriptTag({ content: new TextDecoder().decode(code) });
  assert.equal(
    await page.evaluate(() => typeof SharedArrayBuffer),
    "undefined",
  );
  for (const { request, hash } of PINNED) {
    const result = await page.evaluate((request) => {
      const { hash, metrics } = engine.run(request);
      return { hash, metrics };
    }, request);
    assert.deepEqual(result, { hash, metrics: run(request).metrics });
  }
  for (const source of [...EXAMPLES, AWKWARD, EDITS.depth]) {
    const request = { source, seed: 7, steps: 200 };
    const { hash, metrics } = await page.evaluate((request) => engine.run(request), request);
    const here = run(request);
    assert.deepEqual([hash, metrics], [here.hash, here.metrics]);
  }
});
