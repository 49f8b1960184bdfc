import assert from "node:assert/strict";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { findProgram } from "../../tools/programs.ts";
import { FULL } from "./sample.ts";

/** Long enough for a loaded machine. A test waits this long only when it is about to fail. */
const PATIENCE_MS = 45_000;

const FLAGS = [
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--no-proxy-server",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Context options for a small touch screen. */
export const PHONE = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/**
 * Starts headless Chromium. Dispose of it with `await using`. Its WebGL2 is in software and takes
 * every core, so the default run has it only where a test asks.
 */
export function launchBrowser(flags = [], { webgl = FULL } = {}) {
  const executablePath = Deno.env.get("HOIK_CHROMIUM") ??
    ["chromium", "chromium-browser", "google-chrome"].map(findProgram).find(Boolean);
  assert.ok(executablePath, "Install Chromium, or name it in HOIK_CHROMIUM.");
  const drawing = webgl ? [] : ["--disable-gpu", "--disable-3d-apis"];
  return chromium.launch({ executablePath, args: [...FLAGS, ...drawing, ...flags] });
}

/** A browser profile of its own: one person, who may open several tabs. */
export async function newVisitor(browser, options = {}) {
  const viewport = { width: 1000, height: 640 };
  const context = await browser.newContext({ viewport, locale: "en-GB", ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  return context;
}

/** Opens a tab. Its `problems` list uncaught errors, and console errors such as CSP violations. */
export async function openTab(context, url) {
  const page = await context.newPage();
  page.problems = [];
  page.on("pageerror", (error) => page.problems.push(String(error)));
  page.on("console", (message) => message.type() === "error" && page.problems.push(message.text()));
  await page.goto(url);
  return page;
}

/** Opens a tab, and waits until it shows the arena. */
export async function openArena(context, url) {
  const page = await openTab(context, url);
  await untilShowing(page);
  return page;
}

/** Waits until a tab is connected and has drawn a frame. */
export function untilShowing(page) {
  return until(
    page,
    () =>
      globalThis.hoik?.client.status === "live" && hoik.state.model.value !== null &&
      hoik.renderer.playback.frames.length > 0 && hoik.renderer.playback.pose.prey.count > 0,
  );
}

/** Calls `probe` until it returns something truthy, and returns that. */
export async function eventually(probe, what = String(probe)) {
  const deadline = Date.now() + PATIENCE_MS;
  while (true) {
    const result = await probe();
    if (result) return result;
    assert.ok(Date.now() < deadline, `This never came true: ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 40));
  }
}

/** As `eventually`, inside the page. Playwright's own version needs `eval`, which the CSP bars. */
export function until(page, probe, argument) {
  return eventually(() => page.evaluate(probe, argument), String(probe));
}

/** Waits for a tab to draw so many more pictures. */
export function drawn(page, pictures = 2) {
  return page.evaluate(async (count) => {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  }, pictures);
}

/** Where a world point is in the tab's viewport. */
export function onScreen(page, point) {
  return page.evaluate((point) => {
    const { left, top } = hoik.renderer.element.getBoundingClientRect();
    const { x, y } = hoik.renderer.camera.toScreen(point);
    return { x: left + x, y: top + y };
  }, { x: point.x, y: point.y, z: point.z });
}

/**
 * Finds the pixels near a colour (0xRRGGBB) in a screenshot of the square around a point. Returns
 * how many there are, and the middle of the box that holds them.
 */
export async function findColour(page, colour, around, radius) {
  const x = Math.max(0, Math.round(around.x - radius));
  const y = Math.max(0, Math.round(around.y - radius));
  const png = await page.screenshot({ clip: { x, y, width: 2 * radius, height: 2 * radius } });
  const found = await page.evaluate(async ([base64, colour]) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const ctx = new OffscreenCanvas(image.width, image.height).getContext("2d");
    ctx.drawImage(image, 0, 0);
    const { data, width } = ctx.getImageData(0, 0, image.width, image.height);
    const wanted = [colour >> 16, (colour >> 8) & 255, colour & 255];
    const xs = [];
    const ys = [];
    for (let pixel = 0; pixel < data.length / 4; pixel++) {
      if (wanted.some((level, channel) => Math.abs(data[4 * pixel + channel] - level) > 45)) {
        continue;
      }
      xs.push(pixel % width);
      ys.push(Math.floor(pixel / width));
    }
    const middle = (list) =>
      (list.reduce((a, b) => Math.min(a, b), Infinity) +
        list.reduce((a, b) => Math.max(a, b), 0) + 1) / 2 / devicePixelRatio;
    return { count: xs.length, x: middle(xs), y: middle(ys) };
  }, [png.toString("base64"), colour]);
  return { count: found.count, x: x + found.x, y: y + found.y };
}

/** Checks that axe finds nothing on the page as it stands. */
export async function assertAccessible(page) {
  if (!await page.evaluate(() => "axe" in globalThis)) await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => axe.run({ preload: false }));
  assert.ok(passes.length > 5);
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
}

/** Pauses the main arena, and returns its state once a tab shows that very moment. */
export async function freeze(page, server) {
  await editArena(server, { paused: true });
  return await eventually(async () => {
    const state = await serverState(server);
    const shown = await page.evaluate((tick) => {
      const { client: { roster, scene }, renderer: { playback } } = hoik;
      // A model that steps less often than the arena ticks sends no frame between its steps.
      const near = tick - scene.time < Math.max(1, 60 / roster.arena.stepsPerSecond);
      return roster.arena.paused && near && playback.pose.tick === scene.time;
    }, state.tick);
    return shown && state;
  });
}

/** The server's own account of its main arena. */
export async function serverState(server) {
  return await (await fetch(`${server.url}api/arenas/main/state`)).json();
}

/** Edits the main arena as its host. */
export async function editArena(server, edit) {
  const response = await fetch(`${server.url}api/arenas/main`, {
    method: "PATCH",
    headers: { Authorization: `Bearer ${server.token}`, "Content-Type": "application/json" },
    body: JSON.stringify(edit),
  });
  assert.equal(response.status, 200, await response.text());
}

/** Command-line arguments that set parameters, under a fixed seed. */
export function withParams(params) {
  const sets = Object.entries(params).flatMap(([name, value]) => ["--set", `${name}=${value}`]);
  return { args: ["--seed", "1", ...sets] };
}

/** Saves a screenshot in the folder that HOIK_SHOTS names, if it names one. */
export async function keepShot(page, name) {
  const folder = Deno.env.get("HOIK_SHOTS");
  if (folder) await page.screenshot({ path: `${folder}/${name}.png`, omitBackground: true });
}
