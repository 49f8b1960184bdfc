import assert from "node:assert/strict";
import {
  assertAccessible,
  drawn,
  eventually,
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

/** Presses Tab until the focus is on an element. */
async function tabTo(page, locator) {
  for (let presses = 0; presses < 40; presses++) {
    if (await locator.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reached ${locator}`);
}

Deno.test("the keyboard alone can place, inspect, follow, rename, remove and share", async () => {
  await using server = await startServer(withParams({ obstacles: 0 }));
  await using browser = await launchBrowser();
  const page = await openArena(await newVisitor(browser), server.url);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  await tabTo(page, page.getByRole("application"));
  await press("2", "ArrowRight", "ArrowRight", "ArrowUp", "Enter");
  const obstacle = await eventually(async () => (await serverState(server)).obstacles[0]);
  const [at, middle] = [await onScreen(page, obstacle), await onScreen(page, { x: 700, y: 500 })];
  assert.deepEqual([Math.round(at.x - middle.x), Math.round(at.y - middle.y)], [40, -20]);

  await press("3");
  await eventually(async () => {
    await press("Enter");
    return page.evaluate(() => hoik.selection.agent.value !== null);
  });
  const inspector = page.getByRole("region", { name: "Inspector" });
  await inspector.getByText(/It reacts to \d+ neighbour/).waitFor();
  assert.match(await inspector.innerText(), /Separation\s+[\d.]+\s+It \w+/);
  await press("f");
  await until(page, () => {
    const { camera, inspectionOverlay, playback } = hoik.renderer;
    const { x, y } = inspectionOverlay.position(playback.pose);
    return camera.scale > 1.7 && Math.hypot(x - 700, y - 500) > 200 &&
      Math.hypot(x - camera.x, y - camera.y) < 80;
  });
  await press("Escape", "0");
  await until(page, () => hoik.renderer.camera.fitted && hoik.renderer.inspectionOverlay === null);

  await tabTo(page, page.getByLabel("Your name"));
  await page.keyboard.type("f1 Ada");
  await press("Enter");
  await page.getByRole("listitem").getByText("f1 Ada").waitFor();
  await tabTo(page, page.getByRole("button", { name: /^Remove your obstacle/ }));
  await press("Enter");
  await eventually(async () => (await serverState(server)).obstacles.length === 0);

  const share = page.getByRole("button", { name: "Share" });
  await tabTo(page, share);
  await press("Enter");
  await page.getByText("Only this computer can open the arena.").waitFor();
  await press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.ok(await share.evaluate((element) => element === document.activeElement));
  assert.deepEqual(page.problems, []);
});

Deno.test("axe finds nothing on a desktop or a phone, with every section and dialog open", async () => {
  await using server = await startServer();
  await using browser = await launchBrowser();
  for (const options of [{}, { ...PHONE, deviceScaleFactor: 1 }]) {
    await using visitor = await newVisitor(browser, { ...options, reducedMotion: "reduce" });
    const page = await openArena(visitor, `${server.url}#host=${server.token}`);
    await assertAccessible(page);
    await page.evaluate(() => {
      hoik.client.join();
      hoik.client.place("obstacle", 5 + innerWidth, 5);
      hoik.selection.select({ kind: "prey", id: hoik.client.scene.prey.id[0] });
    });
    await page.getByText("Parameters").click();
    await page.getByText(/more parameters/).click();
    await page.getByRole("button", { name: /^Remove your/ }).first().waitFor();
    await assertAccessible(page);
    assert.ok(
      await page.locator(".panel").evaluate((panel) => panel.scrollWidth <= panel.clientWidth),
    );
    for (const name of ["Share", "How to play"]) {
      await page.getByRole("button", { name }).click();
      await page.getByRole("dialog").getByText(/Copy|Pan/).waitFor();
      await assertAccessible(page);
      await page.getByRole("button", { name: "Close" }).click();
    }
  }
});

Deno.test("reduced motion turns off trails, zoom glides and transitions", async () => {
  await using server = await startServer();
  await using browser = await launchBrowser();
  const page = await openArena(await newVisitor(browser), server.url);
  const look = async () => {
    await drawn(page);
    return await page.evaluate(() => {
      const { renderer } = hoik;
      const before = renderer.camera.scale;
      renderer.camera.zoomSoon(1.6);
      return new Promise((resolve) => {
        const stop = renderer.on("frame", () => {
          stop();
          resolve({
            trails: renderer.style.trails,
            glides: Math.abs(renderer.camera.scale / before - 1.6) > 1e-9,
            transitions:
              getComputedStyle(document.querySelector("button")).transitionDuration !== "0s",
          });
        });
      });
    });
  };
  await page.emulateMedia({ reducedMotion: "reduce" });
  assert.deepEqual(await look(), { trails: false, glides: false, transitions: false });
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const { trails, transitions } = await look();
  assert.ok(trails && transitions);
});
