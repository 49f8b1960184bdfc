import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import {
  assertAccessible,
  eventually,
  keepShot,
  launchBrowser,
  newVisitor,
  openArena,
  openTab,
} from "../support/browser.ts";
import { downloaded } from "../support/host_page.ts";
import { sampleRecording } from "../support/recordings.ts";
import { startServer } from "../support/server.ts";

const unfold = (page) => page.locator("summary", { hasText: "Measures" }).click();

Deno.test("the measures in the page", async (t) => {
  await using server = await startServer({ args: ["--seed", "1"] });
  await using browser = await launchBrowser();
  const visitor = await newVisitor(browser, { viewport: { width: 1100, height: 800 } });

  await t.step("an arena charts them once they are opened", async () => {
    const page = await openArena(visitor, server.url);
    const speed = page.locator("figure", { hasText: "Speed" }).locator("b");
    assert.equal(await speed.count(), 0);
    await unfold(page);
    // A prey of `hoik` moves 5 px in each of 60 steps a second.
    await eventually(async () => Math.abs(Number(await speed.innerText()) - 300) < 10);
    await page.getByText(/^Of all \d+ /).scrollIntoViewIfNeeded();
    await page.getByRole("row", { name: /^Alone .*too few/ }).waitFor();
    await keepShot(page, "measures-arena");
    await assertAccessible(page);
    assert.deepEqual(page.problems, []);
    await page.close();
  });

  await t.step("risks show once a place has enough catches, on a phone too", async () => {
    const args = ["--seed", "1", "--set", "predators=20", "--set", "minPredators=20"];
    await using hunt = await startServer({ args: [...args, "--set", "maxPredators=20"] });
    const viewport = { width: 360, height: 740 };
    const phone = await newVisitor(browser, { viewport, hasTouch: true, isMobile: true });
    const page = await openArena(phone, hunt.url);
    await page.getByRole("button", { name: "Players and charts" }).tap();
    await unfold(page);
    const edge = page.locator(".live-risk tr", { hasText: "Edge" }).locator(".rate");
    const centre = page.locator(".live-risk tr", { hasText: "Centre" }).locator(".rate");
    for (const rate of [edge, centre]) {
      await rate.filter({ hasText: /\d/ }).scrollIntoViewIfNeeded();
    }
    await keepShot(page, "measures-risk-phone");
    await assertAccessible(page);
    assert.deepEqual(page.problems, []);
    await page.close();
  });

  await t.step("a recording shows them, and exports them", async () => {
    const page = await openTab(visitor, `${server.url}?recording`);
    const file = { name: "a.hoik", mimeType: "application/octet-stream" };
    await page.locator("input[type=file]").setInputFiles({
      ...file,
      buffer: Buffer.from(sampleRecording()),
    });
    await unfold(page);
    await page.getByText(/^Of all \d+ /).scrollIntoViewIfNeeded();
    await keepShot(page, "measures-recording");
    await page.getByRole("button", { name: "Export" }).click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Save CSV: Measures" }).click(),
    ]);
    assert.match(
      await Deno.readTextFile(await download.path()),
      /tick,seconds,polarization,milling/,
    );
    assert.deepEqual(page.problems, []);
    await page.close();
  });

  await t.step("the lab sweeps those that are ticked", async () => {
    const design = "lab#sweep&model=vicsek&set=prey=40&vary=noise=0:4:2&seeds=2&steps=60";
    const page = await openTab(visitor, server.url + design);
    await unfold(page);
    await page.getByLabel("Milling", { exact: true }).check();
    await eventually(() => page.url().includes("measure=milling"));
    await page.getByRole("button", { name: /^Run/ }).click();
    assert.equal(await page.getByLabel("Show", { exact: true }).inputValue(), "milling");
    await page.getByRole("button", { name: "Stop" }).waitFor({ state: "detached" });
    assert.match(Buffer.from(await downloaded(page, "runs.csv")).toString(), /,milling,hash/);
    await keepShot(page, "measures-lab");
    assert.deepEqual(page.problems, []);
  });
});
