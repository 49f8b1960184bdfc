import assert from "node:assert/strict";
import { ArenaClient } from "../../client/net/client.ts";
import { playerColour } from "../../client/render/theme/palette.ts";
import {
  drawn,
  editArena,
  eventually,
  findColour,
  launchBrowser,
  newVisitor,
  onScreen,
  openArena,
  PHONE,
  serverState,
  until,
  withParams,
} from "../support/browser.ts";
import { startServer } from "../support/server.ts";

/** A paused arena has no cooldown, and nothing in it flies over what a test looks at. */
async function stillServer() {
  const server = await startServer(withParams({ prey: 1, predators: 0, obstacles: 0 }));
  await editArena(server, { paused: true });
  return server;
}

function chooseTool(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

function colourOf(page) {
  return page.evaluate(() => hoik.state.me.value.colour).then(playerColour);
}

function untilOwning(page, count) {
  return until(
    page,
    (count) =>
      hoik.state.ownPieces.value.length === count && hoik.renderer.pendingPieces.size === 0,
    count,
  );
}

Deno.test("the ghost says why a placement would be refused, and a refused one is withdrawn", async () => {
  await using server = await stillServer();
  await using browser = await launchBrowser();
  const page = await openArena(await newVisitor(browser), server.url);
  const tooltip = (text) => page.locator(".tooltip", { hasText: text }).waitFor();
  const [outside, first, second] = await Promise.all(
    [[700, -0.1], [400, 400], [900, 600]].map(([x, y]) => onScreen(page, { x, y })),
  );
  await chooseTool(page, "Obstacle");

  await page.mouse.click(outside.x, outside.y - 3);
  await tooltip("outside the arena");
  await page.getByRole("alert").getByText("outside the arena").waitFor();
  assert.equal(await page.evaluate(() => hoik.client.seat), null);

  await page.mouse.click(first.x, first.y);
  await untilOwning(page, 1);
  await tooltip("An obstacle is in the way.");

  // While this page's request is held up on its way, a rival takes the spot.
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    const held = [];
    WebSocket.prototype.send = function (bytes) {
      if (String.fromCharCode(...bytes).includes("place")) {
        held.push(send.bind(this, bytes.slice()));
      } else send.call(this, bytes);
    };
    globalThis.release = () => {
      WebSocket.prototype.send = send;
      for (const resend of held) resend();
    };
  });
  await page.mouse.click(second.x, second.y);
  await page.mouse.move(5, 5);
  await drawn(page);
  const colour = await colourOf(page);
  assert.ok((await findColour(page, colour, second, 12)).count > 0, "it shows before any answer");
  const rival = new ArenaClient(server.url, { role: "player" });
  assert.equal((await rival.place("obstacle", 900, 600)).type, "accepted");
  rival.close();
  await page.evaluate(() => release());
  await page.getByRole("alert").getByText("An obstacle is in the way.").waitFor();
  await untilOwning(page, 1);
  await eventually(async () => (await findColour(page, colour, second, 12)).count === 0);

  await chooseTool(page, "Remove");
  await page.mouse.click(second.x, second.y);
  await page.getByRole("alert").getByText("None of your own pieces").waitFor();
  await page.mouse.click(first.x, first.y);
  await untilOwning(page, 0);

  await chooseTool(page, "Hoik");
  for (const count of [1, 2, 3]) {
    await page.mouse.click(first.x + 30 * count, first.y);
    await untilOwning(page, count);
  }
  await tooltip("Replaces your oldest hoik.");
  await page.evaluate(() => hoik.renderer.camera.zoom(6, { x: 600, y: 400 }));
  await page.getByRole("button", { name: /^Find your hoik/ }).first().click();
  await until(page, () => {
    const [{ x, y }, { camera }] = [hoik.state.ownPieces.value[0], hoik.renderer];
    return Math.hypot(x - camera.x, y - camera.y) < 1;
  });
  await page.getByRole("button", { name: /^Remove your hoik/ }).first().click();
  for (const left of [2, 1]) {
    await untilOwning(page, left);
    assert.equal(await page.getByText("Your hoik is gone.").count(), 0);
    await page.getByRole("button", { name: /^Remove your hoik/ }).first().click();
  }
  await page.getByText("Your hoik is gone.").waitFor();
  assert.deepEqual(page.problems, []);
});

Deno.test("a click lands under the pointer at any zoom and pixel ratio", async () => {
  await using server = await stillServer();
  await using browser = await launchBrowser();
  for (const [index, deviceScaleFactor] of [1, 1.5, 3].entries()) {
    const viewport = { width: 700, height: 560 };
    await using visitor = await newVisitor(browser, {
      viewport,
      deviceScaleFactor,
      reducedMotion: "reduce",
    });
    const page = await openArena(visitor, server.url);
    await chooseTool(page, "Obstacle");
    for (const [step, notches] of [0, 2, 1].entries()) {
      const at = { x: 200 + 120 * index + 35 * step, y: 170 + 70 * step };
      await page.mouse.move(at.x, at.y);
      for (let notch = 0; notch < notches; notch++) {
        const before = await page.evaluate(() => hoik.renderer.camera.scale);
        await page.mouse.wheel(0, -300);
        await until(page, (before) => hoik.renderer.camera.scale > 1.1 * before, before);
      }
      await page.mouse.click(at.x, at.y);
      await page.mouse.move(5, 5);
      await untilOwning(page, step + 1);
      await until(
        page,
        () => hoik.renderer.flashes.all.every((flash) => performance.now() - flash.startedAt > 700),
      );
      await drawn(page);
      const found = await findColour(page, await colourOf(page), at, 34);
      assert.ok(Math.hypot(found.x - at.x, found.y - at.y) <= 1.5, JSON.stringify({ at, found }));
    }
  }
});

Deno.test("a 360 px phone can aim, place, pinch and drag", async () => {
  await using server = await stillServer();
  await using browser = await launchBrowser();
  const page = await openArena(await newVisitor(browser, PHONE), server.url);
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });

  const corners = await Promise.all(
    [[0, 0], [1400, 1000]].map(([x, y]) => onScreen(page, { x, y })),
  );
  const area = Math.abs((corners[0].x - corners[1].x) * (corners[0].y - corners[1].y));
  assert.ok(area > 0.65 * 360 * 640, "the arena fills most of the screen");
  for (const button of await page.getByRole("button").all()) {
    const { x, width, height } = await button.boundingBox();
    assert.ok(x >= 0 && x + width <= 360 && width >= 32 && height >= 32);
  }

  await page.getByRole("button", { name: "Obstacle" }).tap();
  await page.touchscreen.tap(120, 250);
  await untilOwning(page, 1);
  const obstacle = await eventually(async () => (await serverState(server)).obstacles[0]);
  await touch("touchStart", [120, 250]);
  await page.locator(".tooltip", { hasText: "in the way" }).waitFor();

  await touch("touchStart", [120, 250], [180, 310]);
  for (const step of [1, 2, 3]) {
    await touch("touchMove", [120, 250], [180 + 40 * step, 310 + 40 * step]);
  }
  await touch("touchEnd");
  await drawn(page);
  const zoom = await page.evaluate(() => hoik.renderer.camera.scale) /
    Math.sqrt(area / 1400 / 1000);
  assert.ok(Math.abs(zoom - 3) < 0.05, `zoomed by ${zoom}`);

  const before = await onScreen(page, obstacle);
  await touch("touchStart", [200, 400]);
  for (const step of [1, 2]) await touch("touchMove", [200 + 20 * step, 400 + 25 * step]);
  await touch("touchEnd");
  await drawn(page);
  const found = await findColour(
    page,
    await colourOf(page),
    { x: before.x + 40, y: before.y + 50 },
    20,
  );
  assert.ok(Math.hypot(found.x - before.x - 40, found.y - before.y - 50) < 2);
  assert.equal(await page.evaluate(() => hoik.state.ownPieces.value.length), 1);
  assert.deepEqual(page.problems, []);
});
