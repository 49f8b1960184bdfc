import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { fileURLToPath } from "node:url";
import { readScenarioBase64 } from "../../shared/scenario/read.ts";
import { resolveScenario, worldOf } from "../../shared/scenario/scenario.ts";
import {
  assertAccessible,
  keepShot,
  launchBrowser,
  newVisitor,
  openArena,
  openTab,
  PHONE,
  until,
  untilShowing,
} from "../support/browser.ts";
import { serveFolder } from "../support/file_host.ts";
import { sampleRecording } from "../support/recordings.ts";
import { startServer } from "../support/server.ts";
import { RING, RING_STEP, ringTable, ringTrexFiles } from "../support/track_files.ts";

const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const RING_FILE = { name: "private-ring.csv", text: ringTable() };

const button = (page, name) => page.getByRole("button", { name, exact: true });
const field = (page, name) => page.getByLabel(name, { exact: true });

function choose(page, ...files) {
  return page.locator("input[type=file][multiple]").setInputFiles(
    files.map(({ name, text }) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
  );
}

function drop(page, ...files) {
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const { name, text } of files) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, files);
}

async function untilPlaying(page, title) {
  await page.getByRole("heading", { name: title }).waitFor();
  await until(page, (n) => hoik.playback.renderer.playback.pose.prey.count === n, RING.animals);
}

/** The cells of the row of means that starts with a label. */
function means(page, label) {
  return page.getByRole("row", { name: new RegExp(`^${label}`) }).locator("td").allTextContents();
}

const untilCompared = (page) =>
  until(page, () => !hoik.comparison.busy.value && hoik.comparison.run.value !== null);

/** Everything that a visitor's pages and workers send from now on. */
function watchTraffic(visitor) {
  const sent = [];
  visitor.on("request", (request) => {
    const { protocol, pathname, search } = new URL(request.url());
    if (protocol === "blob:") return;
    sent.push({ method: request.method(), path: pathname + search, body: request.postData() });
  });
  visitor.on("page", (page) => page.on("websocket", () => sent.push({ method: "WebSocket" })));
  return sent;
}

/** The requests that could carry anything: all but plain ones for the page's own files and lists. */
function carriers(sent) {
  const own = /^[/a-z_]*(\.(js|css|svg|html))?(\?recording=?(&take=files)?|\?take=scenario)?$/;
  return sent.filter(({ method, path, body }) => method !== "GET" || body || !own.test(path));
}

async function assertRingArena(page) {
  await page.locator(".dock").waitFor();
  await untilShowing(page);
  assert.equal(await page.evaluate(() => hoik.client.scene.prey.count), RING.animals);
}

Deno.test("tracks in the page", async (t) => {
  await using server = await startServer({ args: ["--seed", "1"] });
  await using browser = await launchBrowser();
  const visitor = await newVisitor(browser);
  const sent = watchTraffic(visitor);
  const page = await openTab(
    visitor,
    `${server.url}lobby#host=${encodeURIComponent(server.token)}`,
  );

  await t.step("a file that is dropped on the lobby plays, with its measures", async () => {
    await page.getByRole("link", { name: "Open tracks" }).waitFor();
    assert.ok(!sent.some(({ path }) => path.includes("tracks_worker")));
    await drop(page, RING_FILE);
    await untilPlaying(page, RING_FILE.name);
    assert.deepEqual(await means(page, "Nearest neighbour"), [String(RING.radius)]);
    assert.deepEqual(await means(page, "Milling"), ["1"]);
    await assertAccessible(page);
  });

  await t.step("the viewer gives the frame rate and the scale", async () => {
    await button(page, "Set them").click();
    await field(page, "Frames a second").fill("none");
    await button(page, "Read it this way").click();
    await page.getByText("“Frames a second” must be a number above 0.").waitFor();
    await field(page, "Frames a second").fill("20");
    await field(page, "Scale").fill("0,5");
    await field(page, "Unit").fill("mm");
    await assertAccessible(page);
    await button(page, "Read it this way").click();
    await page.getByRole("row", { name: /Speed mm\/s/ }).waitFor();
    assert.deepEqual(await means(page, "Speed"), [String(Math.round(20 * 0.5 * RING_STEP))]);
  });

  await t.step("a model runs beside them, and a slider or a model file changes it", async () => {
    await button(page, "Compare with a model").click();
    await field(page, "Model").selectOption("vicsek");
    await untilCompared(page);
    assert.deepEqual(await means(page, "Speed"), ["50", "50"]);
    await field(page, "Particle speed, exactly").fill("0.06");
    await page.keyboard.press("Enter");
    await untilCompared(page);
    assert.deepEqual(await means(page, "Speed"), ["50", "100"]);
    const [left, right] = await page.locator(".screen").evaluateAll((all) =>
      all.map((pane) => pane.getBoundingClientRect().toJSON())
    );
    assert.ok(left.right <= right.left && left.top === right.top);
    await assertAccessible(page);

    await drop(page, { name: "bad.flock", text: "prey({ count: 5 }, (me) => {" });
    await page.getByRole("dialog").getByText(/^bad.flock: Line 1/).waitFor();
    await button(page, "Close").click();
    const text = Deno.readTextFileSync(inRoot("examples/models/fish.flock"));
    await drop(page, { name: "fish.flock", text });
    await until(page, () => hoik.comparison.run.value?.info.id === "file");
    assert.equal(await page.evaluate(() => hoik.comparison.run.value.agents), RING.animals);
    await keepShot(page, "tracks");
  });

  await t.step("nothing is sent until the host sends one frame, having been told", async () => {
    await button(page, "Start an arena").click();
    await page.getByText(/this one frame is sent there/).waitFor();
    await page.getByText(/From there the model moves them/).waitFor();
    await page.getByRole("dialog").getByLabel("Model", { exact: true }).selectOption("hoik");
    assert.ok(sent.some(({ path }) => path === "/tracks_worker.js"));
    assert.deepEqual(carriers(sent), []);

    await button(page, "Start on the server").click();
    await assertRingArena(page);
    const [{ method, path, body }] = carriers(sent);
    assert.deepEqual([method, path], ["POST", "/api/arenas"]);
    const { scenario, ...labels } = JSON.parse(body);
    assert.doesNotMatch(JSON.stringify(labels) + atob(scenario), /private|fish\d/);
    const { prey } = worldOf(resolveScenario(readScenarioBase64(scenario)));
    assert.equal(prey.count, RING.animals);
    // The ring is in the middle of the world, and its radius is half of how far prey see.
    for (let row = 0; row < prey.count; row++) {
      assert.ok(Math.abs(Math.hypot(prey.x[row] - 700, prey.y[row] - 500) - 30) < 1e-6);
    }
    await page.locator(".viewport").click({ position: { x: 120, y: 160 } });
    await until(page, () => hoik.client.roster.pieces.size === 1);
    assert.deepEqual(page.problems, []);
    await page.close();
  });

  await t.step("on a phone: unclear columns, several files, stacked, an own arena", async () => {
    const guest = await newVisitor(browser, PHONE);
    const sent = watchTraffic(guest);
    const page = await openTab(guest, `${server.url}?recording`);
    await choose(page, { name: "odd.csv", text: ringTable("bild,wer,quer,hoch") });
    assert.doesNotMatch(await page.getByRole("dialog").getByRole("alert").textContent(), /--/);
    const columns = { Frame: "bild", "Animal id": "wer", X: "quer", Y: "4" };
    for (const [label, column] of Object.entries(columns)) await field(page, label).fill(column);
    await button(page, "Read it this way").tap();
    await untilPlaying(page, "odd.csv");

    await choose(page, { name: "a.hoik", text: sampleRecording({ ticks: 30 }) });
    await until(page, () => hoik.recording !== undefined);
    await page.reload();
    await choose(page, ...ringTrexFiles());
    await untilPlaying(page, "ring_fish0.csv and 5 more");
    await page.getByRole("row", { name: /Speed cm\/s/ }).waitFor();

    await button(page, "Compare with a model").tap();
    await untilCompared(page);
    const [upper, lower] = await page.locator(".screen").evaluateAll((all) =>
      all.map((pane) => pane.getBoundingClientRect().toJSON())
    );
    assert.ok(upper.bottom <= lower.top && upper.left === lower.left && lower.height > 180);
    await button(page, "Start an arena").tap();
    assert.equal(await button(page, "Start on the server").count(), 0);
    await button(page, "Start on this device").tap();
    await assertRingArena(page);
    assert.deepEqual([carriers(sent), page.problems], [[], []]);
    await guest.close();
  });

  await t.step("the static site plays a dropped file, and starts its arena from it", async () => {
    await using files = serveFolder(inRoot("dist/public/static"), "/site/");
    const guest = await newVisitor(browser);
    const sent = watchTraffic(guest);
    const page = await openArena(guest, files.url);
    await drop(page, RING_FILE);
    await untilPlaying(page, RING_FILE.name);
    await button(page, "Compare with a model").click();
    await untilCompared(page);
    await button(page, "Start an arena").click();
    await page.getByText("The arena runs on this device, and nothing is sent.").waitFor();
    await button(page, "Start on this device").click();
    await assertRingArena(page);
    assert.deepEqual([carriers(sent), page.problems], [[], []]);
    await guest.close();
  });
});
