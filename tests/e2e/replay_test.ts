import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Cursor } from "../../shared/recording/cursor.ts";
import { metricsCsv } from "../../shared/recording/metrics_table.ts";
import { openRecording } from "../../shared/recording/reader.ts";
import { trajectoriesCsv } from "../../shared/recording/trajectories_table.ts";
import {
  assertAccessible,
  drawn,
  editArena,
  eventually,
  freeze,
  launchBrowser,
  newVisitor,
  openArena,
  openTab,
  serverState,
  until,
} from "../support/browser.ts";
import { sampleRecording } from "../support/recordings.ts";
import { startServer } from "../support/server.ts";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const timeline = (page) => page.getByRole("slider", { name: "Timeline" });
const untilAt = (page, tick) =>
  until(page, (tick) => globalThis.hoik?.renderer.playback.pose.tick === tick, tick);

/** The tick on show, and where each prey is drawn. */
async function shown(page) {
  await drawn(page);
  return await page.evaluate(() => {
    const { tick, prey: { count, x, y, alpha } } = hoik.renderer.playback.pose;
    const rows = Array.from({ length: count }, (_, row) => row).filter((row) => alpha[row] === 1);
    return { tick, prey: rows.map((row) => [x[row], y[row]]) };
  });
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return { name: download.suggestedFilename(), bytes: await Deno.readFile(await download.path()) };
}

function choose(page, name, bytes) {
  const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(bytes) };
  return page.locator("input[type=file]").setInputFiles(file);
}

Deno.test("rewinding, recordings and forks", async (t) => {
  await using server = await startServer({ args: ["--seed", "1"] });
  await using browser = await launchBrowser();
  const viewport = { width: 960, height: 520 };
  const visitor = await newVisitor(browser, { viewport });
  const api = async (path, body) => {
    const headers = { Authorization: `Bearer ${server.token}` };
    const init = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`${server.url}api/${path}`, { headers, ...init });
    assert.ok(response.ok, path);
    return await response.json();
  };

  /** Forks what a page shows, and checks that the arena it opens has the prey just there. */
  async function assertForks(page) {
    const { tick, prey } = await shown(page);
    const before = page.url();
    await button(page, "Fork from here").click();
    await page.waitForURL((url) => url.href !== before);
    await until(page, () => globalThis.hoik?.client?.roster?.arena.paused);
    const state = await api(`arenas${new URL(page.url()).pathname}/state`);
    assert.equal(state.tick, tick);
    assert.ok(prey.length > 50);
    for (const [x, y] of prey) {
      assert.ok(state.prey.some(([atX, atY]) => Math.hypot(atX - x, atY - y) < 0.5));
    }
  }

  const page = await openArena(visitor, `${server.url}#host=${server.token}`);
  await t.step(
    "a viewer goes back, can place nothing there, and returns with one tap",
    async () => {
      const first = await page.evaluate(() => hoik.client.scene.tick);
      await until(page, (tick) => hoik.client.scene.tick > tick + 100, first);
      const present = await freeze(page, server);
      await button(page, "Rewind").click();
      await page.getByText("Not live").waitFor();
      await timeline(page).press("Shift+ArrowLeft");
      await timeline(page).press("Home");
      const start = await shown(page);
      assert.ok(start.tick < present.tick - 90);
      await timeline(page).press("ArrowRight");
      assert.equal((await shown(page)).tick, start.tick + 60);
      await assertAccessible(page);

      await page.mouse.click(300, 200);
      await page.locator(".viewport").press("Enter");
      await button(page, "Back to live").click();
      assert.equal((await shown(page)).tick, present.tick);
      assert.equal(await page.getByText("Not live").count(), 0);
      assert.equal(await page.evaluate(() => hoik.client.seat), null);
      await page.mouse.click(300, 200);
      await eventually(async () =>
        (await serverState(server)).predators.some(({ owner }) => owner)
      );
    },
  );

  await t.step("the past plays on into the present, and the host forks it", async () => {
    await editArena(server, { paused: false });
    await button(page, "Rewind").click();
    await timeline(page).press("End");
    await until(page, () => hoik.renderer.live);
    await button(page, "Rewind").click();
    for (const key of ["Shift+ArrowLeft", "Home", "ArrowRight"]) await timeline(page).press(key);
    await assertForks(page);
    assert.deepEqual(page.problems, []);
  });

  const bytes = sampleRecording({ ticks: 420 });
  const recording = openRecording(bytes);
  await t.step("a bad file is named, and a truncated one plays and says so", async () => {
    await page.goto(`${server.url}?recording`);
    await choose(page, "notes.hoik", new TextEncoder().encode("These are only some notes."));
    await page.getByRole("alert").getByText(/“notes.hoik”.*not a.*recording/).waitFor();
    await assertAccessible(page);
    const cut = bytes.slice(0, 0.7 * bytes.length);
    await page.evaluate((bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "cut.hoik"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [...cut]);
    await page.getByText(/truncated: it plays up to/).waitFor();
    await timeline(page).press("End");
    await untilAt(page, openRecording(cut).to);
  });

  await t.step("a 3-D recording turns and zooms", async () => {
    await choose(page, "school.hoik", sampleRecording({ model: "couzin", ticks: 30 }));
    await until(page, () => hoik.recording.arena.space.depth > 0 && !hoik.replay.playing.value);
    const view = () =>
      page.evaluate(() => [hoik.renderer.camera.right.x, hoik.renderer.camera.scale]);
    const [heading, scale] = await view();
    await page.mouse.move(300, 200);
    await page.mouse.down();
    await page.mouse.move(400, 200);
    await page.mouse.up();
    await page.keyboard.press("+");
    await eventually(async () => {
      const now = await view();
      return Math.abs(now[0] - heading) > 0.05 && now[1] > 1.3 * scale;
    });
  });

  await t.step("a file is sought by pointer, with the scores as they were", async () => {
    await choose(page, "hunt.hoik", bytes);
    await page.getByRole("heading", { name: "A short hunt" }).waitFor();
    await until(page, () => hoik.source.to === 420);
    await timeline(page).press("Shift+ArrowLeft");
    const { width } = await timeline(page).boundingBox();
    for (const share of [0.95, 0.3]) {
      await timeline(page).click({ position: { x: share * width, y: 10 } });
      const { tick } = await shown(page);
      assert.ok(Math.abs(tick - 420 * share) < 10);
      const { score } = new Cursor(recording, tick).roster.players.get(2);
      const line = page.getByRole("listitem").filter({ hasText: "=1+1" });
      assert.equal(await line.locator("b").textContent(), String(score));
    }
    for (const kind of ["predator", "obstacle", "capture"]) {
      assert.ok(await page.locator(`.timeline .${kind}`).getAttribute("d"));
    }
    await assertAccessible(page);
  });

  await t.step("a span is exported as tables and as a clip that plays", async () => {
    await button(page, "Export").click();
    await page.getByLabel("From", { exact: true }).fill("later");
    await button(page, "Save CSV: Metrics").click();
    await page.getByText("“later” is not a time").waitFor();
    await page.getByLabel("From", { exact: true }).fill("0:02");
    await page.getByLabel("To", { exact: true }).fill("3.5");
    for (const [title, rows] of [["Trajectories", trajectoriesCsv], ["Metrics", metricsCsv]]) {
      const table = await saved(page, `Save CSV: ${title}`);
      assert.equal(table.name, `a-short-hunt-${title.toLowerCase()}.csv`);
      const expected = ["\uFEFF", ...rows(recording, { from: 120, to: 210, every: 1 })].join("");
      assert.equal(Buffer.from(table.bytes).toString(), expected);
      if (title === "Trajectories") await page.getByText("Its values are exact.").waitFor();
    }
    assert.deepEqual((await saved(page, "Download: The whole recording")).bytes, bytes);

    const clip = await saved(page, "Make clip: Video clip");
    assert.match(clip.name, /^a-short-hunt-clip\.(mp4|webm)$/);
    const { lit, changed } = await page.evaluate(async (base64) => {
      const video = Object.assign(document.createElement("video"), { muted: true });
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      video.src = URL.createObjectURL(new Blob([bytes]));
      const picture = async (event) => {
        await new Promise((resolve) => video.addEventListener(event, resolve));
        const ctx = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext("2d");
        ctx.drawImage(video, 0, 0);
        return ctx.getImageData(0, 0, video.videoWidth, video.videoHeight).data;
      };
      video.play();
      const [first, last] = await Promise.all([picture("playing"), picture("ended")]);
      return {
        lit: last.filter((level, at) => at % 4 === 1 && level > 150).length,
        changed: last.filter((level, at) => Math.abs(level - first[at]) > 80).length,
      };
    }, Buffer.from(clip.bytes).toString("base64"));
    assert.ok(lit > 200 && changed > 200, `${lit} lit and ${changed} changed`);
    await assertAccessible(page);
    const preview = await page.locator('video[aria-label="The clip"]').elementHandle();
    await page.waitForFunction((video) => video.src.startsWith("blob:"), preview);
    await button(page, "Close").click();
    // One that kept its source would go on asking for a file that has been freed.
    await page.waitForFunction((video) => !video.hasAttribute("src"), preview);
  });

  await t.step("the host saves the file, links to a moment and forks it", async () => {
    await button(page, "Save to fork").click();
    await button(page, "Save").click();
    await button(page, "Link").waitFor();
    for (const key of ["End", "ArrowLeft", "Shift+ArrowLeft"]) await timeline(page).press(key);
    await button(page, "Link").click();
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    assert.match(link, /\?recording=[\w-]+&t=5\.98$/);
    await page.goto(link);
    await untilAt(page, 359);
    await assertForks(page);
    assert.deepEqual(page.problems, []);
    await page.close();
  });

  await t.step("a guest needs the arena's passcode, and cannot fork", async () => {
    const { id } = await api("arenas", { passcode: "green heron" });
    await api(`arenas/${id}/step`, {});
    await eventually(async () => (await api(`arenas/${id}/history`)).to > 0);
    const locked = await api(`arenas/${id}/recordings`, { title: "Period 3" });
    const guest = await openTab(
      await newVisitor(browser, { viewport }),
      `${server.url}?recording=${locked.id}`,
    );
    await guest.getByLabel("Passcode").fill("green heron");
    await button(guest, "Enter").click();
    await guest.getByRole("heading", { name: "Period 3" }).waitFor();
    await until(guest, () => hoik.renderer.playback.pose.prey.count > 0);
    assert.equal(await button(guest, "Fork from here").count(), 0);
    await guest.goto(`${server.url}?recording=nothing`);
    await guest.getByText("no such recording").waitFor();
  });
});
