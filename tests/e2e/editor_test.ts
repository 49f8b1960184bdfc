import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import {
  assertAccessible,
  eventually,
  launchBrowser,
  newVisitor,
  openArena,
  until,
} from "../support/browser.ts";
import {
  flockIn,
  fragmentOf,
  replace,
  select,
  statusOf,
  textIn,
  untilRunning,
} from "../support/editor_page.ts";
import { chooseFile, downloaded, press } from "../support/host_page.ts";
import { AWKWARD, edited, EDITS, MARKUP, SMALL } from "../support/model_files.ts";
import { startServer } from "../support/server.ts";

Deno.test("the editor runs what is typed, on an arena of its own", async (t) => {
  await using server = await startServer({ args: ["--set", "prey=5"] });
  await using browser = await launchBrowser();
  const visitor = await newVisitor(browser, { viewport: { width: 1100, height: 720 } });
  const page = await openArena(visitor, `${server.url}edit${fragmentOf(SMALL)}`);
  const { keyboard } = page;

  await t.step("an edit takes hold, and the flock stays where it is", async () => {
    await press(page, "Pause");
    await until(page, () => {
      const { client: { roster, scene }, renderer } = hoik;
      return roster.arena.paused && renderer.playback.pose.tick === scene.time;
    });
    const before = await flockIn(page);
    await replace(page, "count: 20", "count: 33");
    await untilRunning(page, EDITS.count);
    await until(page, () => hoik.client.scene.prey.count === 33);
    assert.partialDeepStrictEqual(await flockIn(page), before);
  });

  await t.step("an error is marked and named, and the last good rules stay", async () => {
    await replace(page, "near.count", "near.cont");
    await statusOf(page).getByText(/Line 6, column 18.*"count"/).waitFor();
    assert.equal(await page.locator(".cm-lintRange-error").textContent(), "cont");
    assert.equal(await page.evaluate(() => hoik.state.source.value), EDITS.count);
    await assertAccessible(page);
  });

  await t.step("a reload keeps a text that has an error, and the rules that ran", async () => {
    await page.reload();
    await untilRunning(page, EDITS.count);
    assert.equal(await textIn(page), edited(EDITS.count, "near.count", "near.cont"));
    await press(page, "Line 6, column 18");
    await keyboard.press("ArrowRight");
    await keyboard.press("ArrowRight");
    await keyboard.type("u");
    await statusOf(page).getByText("Running").waitFor();
    assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
  });

  await t.step("completion writes a rule, and a name has help", async () => {
    async function complete(typed, label) {
      await keyboard.type(typed);
      await page.locator("[role=option]", { hasText: label }).click();
    }
    await select(page, "me.neighbours(60);", { after: true });
    await keyboard.press("Enter");
    await complete("ste", "steer(name, vector, help)");
    await keyboard.type("follow");
    await keyboard.press("ArrowRight");
    await complete(", near.", "mean((other) => value)");
    await keyboard.type("other.vel");
    await page.locator(".cm-completionInfo", { hasText: "Its travel in one step." }).waitFor();
    await complete("", "velocity");
    const rule = '\n  steer("follow", near.mean((other) => other.velocity))';
    await untilRunning(page, edited(EDITS.count, "(60);", `(60);${rule}`));
    await page.locator(".cm-line span", { hasText: /^neighbours$/ }).hover();
    await page.locator(".cm-tooltip-hover", { hasText: "neighbours(radius)" }).waitFor();
  });

  await t.step("a new tab opens on the draft, and two tabs' edits make two drafts", async () => {
    const text = await textIn(page);
    const other = await openArena(visitor, `${server.url}edit`);
    assert.equal(await textIn(other), text);
    await replace(other, "Small", "Second");
    // A tab learns of another's write to the storage a moment later.
    await until(page, () => hoik.editor.document.drafts.list()[0].title === "Second");
    await replace(page, "Small", "First");
    await page.getByRole("heading", { name: "First" }).waitFor();
    await other.reload();
    await untilRunning(other, edited(text, "Small", "Second"));
    await other.close();
    await press(page, "Open");
    for (const name of [/^First/, /^Second/]) await page.getByRole("button", { name }).waitFor();
    await assertAccessible(page);
  });

  await t.step("a file's names and texts are shown as text", async () => {
    await chooseFile(
      page,
      "Choose a file",
      "a.flock",
      Buffer.from(AWKWARD.replaceAll("\n", "\r\n")),
    );
    await untilRunning(page, AWKWARD);
    await page.evaluate(() => hoik.selection.select({ kind: "prey", id: 0 }));
    const panel = page.getByRole("complementary");
    await panel.getByText("ενέργεια = ").waitFor();
    await eventually(async () => await panel.getByText(MARKUP).count() === 2);
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(Buffer.from(await downloaded(page, "Save")).toString(), AWKWARD);
  });

  await t.step("a link carries the text and the sliders to someone else", async () => {
    await page.getByRole("spinbutton", { name: /^Größe/i }).fill("25");
    await keyboard.press("Enter");
    await until(page, () => hoik.state.arena.value.params.größe === 25);
    await press(page, "Share");
    const link = await page.getByLabel("Link to this model").inputValue();
    assert.deepEqual(page.problems, []);
    await page.close();
    const friend = await openArena(await newVisitor(browser), link);
    assert.equal(await textIn(friend), AWKWARD);
    assert.equal(await friend.evaluate(() => hoik.state.arena.value.params.größe), 25);
  });
});
