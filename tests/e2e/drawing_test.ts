import assert from "node:assert/strict";
import { headingColour } from "../../client/render/theme/palette.ts";
import { STYLE } from "../../shared/models/hoik/style.ts";
import {
  drawn,
  editArena,
  eventually,
  findColour,
  launchBrowser,
  newVisitor,
  onScreen,
  openArena,
  serverState,
  until,
  untilShowing,
  withParams,
} from "../support/browser.ts";
import { startServer } from "../support/server.ts";

const painter = (page) => page.evaluate(() => hoik.renderer.surface.painter.name);

/** Whether no control floats over this part of the default world. */
const inTheClear = ({ x, y }) => x > 100 && x < 1300 && y > 150 && y < 850;

/** Checks that prey are painted where the paused server has them. */
async function assertFlockPainted(page, server) {
  const { prey } = await eventually(async () => {
    const state = await serverState(server);
    return state.tick === await page.evaluate(() => hoik.renderer.playback.pose.tick) && state;
  });
  await drawn(page);
  const inside = prey.filter(([x, y]) => inTheClear({ x, y }));
  for (const [x, y] of [inside[0], inside.at(-1)]) {
    assert.ok(
      (await findColour(page, STYLE.colours.prey, await onScreen(page, { x, y }), 4)).count > 0,
    );
  }
}

async function pausedServer() {
  const server = await startServer(withParams({ predators: 0, minPredators: 0 }));
  await editArena(server, { paused: true });
  return server;
}

Deno.test("without WebGL the flock is drawn with Canvas 2D, in colours by heading if asked", async () => {
  await using server = await pausedServer();
  await using browser = await launchBrowser([], { webgl: false });
  const page = await openArena(await newVisitor(browser, { deviceScaleFactor: 2 }), server.url);
  assert.equal(await painter(page), "Canvas 2D");
  await assertFlockPainted(page, server);

  const flock = await page.evaluate(() => {
    const { count, x, y, vx, vy } = hoik.renderer.playback.pose.prey;
    return Array.from({ length: count }, (_, row) => (
      { x: x[row], y: y[row], angle: Math.atan2(vy[row], vx[row]) }
    ));
  });
  // East has the colour that is least like a prey's own.
  const [prey] = flock.filter(inTheClear).sort((a, b) => Math.abs(a.angle) - Math.abs(b.angle));
  const colour = headingColour(Math.cos(prey.angle), Math.sin(prey.angle));
  const at = await onScreen(page, prey);
  const eastward = async () => (await findColour(page, colour, at, 4)).count;
  assert.equal(await eastward(), 0);
  await page.getByLabel("Colour by heading").check();
  await eventually(eastward);
  await page.reload();
  await untilShowing(page);
  assert.ok(await page.getByLabel("Colour by heading").isChecked());
  assert.deepEqual(page.problems, []);
});

Deno.test("the flock stays on screen while the WebGL context is lost, and after it returns", async () => {
  await using server = await pausedServer();
  await using browser = await launchBrowser([], { webgl: true });
  const page = await openArena(await newVisitor(browser, { deviceScaleFactor: 2 }), server.url);
  assert.equal(await painter(page), "WebGL2");
  await page.evaluate(() => {
    const gl = document.querySelector(".viewport canvas").getContext("webgl2");
    globalThis.saboteur = gl.getExtension("WEBGL_lose_context");
    saboteur.loseContext();
  });
  await eventually(async () => await painter(page) === "Canvas 2D");
  await assertFlockPainted(page, server);
  await page.evaluate(() => saboteur.restoreContext());
  await eventually(async () => await painter(page) === "WebGL2");
  await assertFlockPainted(page, server);
  assert.deepEqual(page.problems, []);
});

/** The most WebGL draw calls in any of the next few pictures. */
function drawCalls(page) {
  return page.evaluate(async () => {
    const gl = document.querySelector(".viewport canvas").getContext("webgl2");
    const names = ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"];
    let calls = 0;
    let most = 0;
    for (const name of names) {
      gl[name] = (...args) => {
        most = Math.max(most, ++calls);
        WebGL2RenderingContext.prototype[name].apply(gl, args);
      };
    }
    const stop = hoik.renderer.on("frame", () => calls = 0);
    for (let picture = 0; picture < 4; picture++) await new Promise(requestAnimationFrame);
    stop();
    return most;
  });
}

/** Waits until every prey that the paused server has in view is drawn, and returns how many. */
function untilWhole(page, prey) {
  return until(page, (prey) => {
    const { camera, playback: { pose } } = hoik.renderer;
    const inView = prey.filter(([x, y]) => {
      camera.place(x, y);
      return camera.shows(camera.px, camera.py, 0);
    });
    const xs = [...pose.prey.x.subarray(0, pose.prey.count)];
    const isDrawn = ([x, y]) => xs.some((at, row) => Math.hypot(at - x, pose.prey.y[row] - y) < 2);
    return inView.every(isDrawn) && inView.length;
  }, prey);
}

Deno.test("a large world has a minimap, pans without holes, and takes one draw call at any zoom", async () => {
  await using server = await startServer(withParams({ prey: 5000, width: 9900, height: 7070 }));
  await using browser = await launchBrowser([], { webgl: true });
  const page = await openArena(await newVisitor(browser, { reducedMotion: "reduce" }), server.url);
  await until(page, () => hoik.client.scene.level === 0 && hoik.client.scene.prey.count < 2000);
  assert.equal(await drawCalls(page), 1);
  const map = await page.getByRole("img", { name: "Map of the whole arena" }).boundingBox();
  const mapMiddle = { x: map.x + map.width / 2, y: map.y + map.height / 2 };
  await eventually(async () => (await findColour(page, 0x4890e0, mapMiddle, 50)).count > 20);

  await editArena(server, { paused: true });
  const { prey } = await eventually(async () => {
    const state = await serverState(server);
    return state.tick === await page.evaluate(() => hoik.renderer.playback.pose.tick) && state;
  });
  await untilWhole(page, prey);
  await page.mouse.click(map.x + map.width / 4, map.y + map.height / 4);
  const { x, y } = await page.evaluate(() => ({
    x: hoik.renderer.camera.x,
    y: hoik.renderer.camera.y,
  }));
  assert.ok(Math.hypot(x - 9900 / 4, y - 7070 / 4) < 100);
  await untilWhole(page, prey);
  for (let drag = 0; drag < 3; drag++) {
    await page.mouse.move(600, 450);
    await page.mouse.down();
    await page.mouse.move(100, 150, { steps: 4 });
    await page.mouse.up();
    await untilWhole(page, prey);
  }
  assert.ok(await page.evaluate(() => hoik.renderer.camera.x) > x + 1500);

  await editArena(server, { paused: false });
  await page.getByRole("button", { name: "Show the whole arena" }).click();
  await until(
    page,
    () => hoik.client.scene.level > 0 && hoik.renderer.playback.pose.prey.count > 1000,
  );
  assert.equal(await drawCalls(page), 1);
  assert.deepEqual(page.problems, []);
});
