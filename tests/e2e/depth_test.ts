import assert from "node:assert/strict";
import { playerColour } from "../../client/render/theme/palette.ts";
import { findModel } from "../../shared/models/registry.ts";
import {
  drawn,
  editArena,
  eventually,
  findColour,
  freeze,
  launchBrowser,
  newVisitor,
  onScreen,
  openArena,
  serverState,
  until,
} from "../support/browser.ts";
import { startServer } from "../support/server.ts";

const CALM = { viewport: { width: 700, height: 520 }, reducedMotion: "reduce" };
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const view = (page) =>
  page.evaluate(() => {
    const { yaw, pitch, scale, x } = hoik.renderer.camera;
    return { yaw, pitch, scale, x };
  });

async function drag(page, dx, dy) {
  await page.mouse.move(350, 250);
  await page.mouse.down();
  await page.mouse.move(350 + dx, 250 + dy, { steps: 2 });
  await page.mouse.up();
}

for (
  const [model, painter] of [["murmuration", "WebGL2"], ["couzin", "Canvas 2D"]]
) {
  Deno.test(`a click in ${model} lands where the ghost shows it, drawn with ${painter}`, async () => {
    // Predators that stay where they hatch.
    const sets = ["prey=100", "predatorSpeed=0"].flatMap((pair) => ["--set", pair]);
    await using server = await startServer({ args: ["--model", model, "--seed", "1", ...sets] });
    await using browser = await launchBrowser([], { webgl: painter === "WebGL2" });
    const page = await openArena(await newVisitor(browser, CALM), server.url);
    assert.equal(await page.evaluate(() => hoik.renderer.surface.painter.name), painter);
    await page.evaluate(() => {
      hoik.preferences.colourBy("plain");
      hoik.preferences.choose("names", false);
    });
    const { prey } = await freeze(page, server);

    const opening = await view(page);
    await drag(page, 150, 30);
    await page.mouse.wheel(0, 100);
    await page.keyboard.down("Shift");
    await drag(page, 20, 0);
    await page.keyboard.up("Shift");
    await page.keyboard.press("Shift+ArrowLeft");
    await drawn(page);
    const turned = await view(page);
    assert.ok(Math.abs(turned.yaw - opening.yaw + 1.05) < 0.01 && turned.pitch > opening.pitch);
    assert.notEqual(turned.scale, opening.scale);
    assert.equal((await serverState(server)).predators.length, 0);

    const click = { x: 430, y: 290 };
    await page.mouse.move(click.x, click.y);
    const landing = await until(page, () => hoik.renderer.ghost?.landing);
    await page.mouse.click(click.x, click.y);
    await page.mouse.move(0, 0);
    const piece = await until(page, () => hoik.state.ownPieces.value[0]);
    const { scale } = turned;
    assert.ok(scale * gap(piece, landing) < 1);
    const height = prey.reduce((sum, [, , z]) => sum + z, 0) / prey.length;
    assert.ok(gap(await onScreen(page, { ...piece, z: height }), click) < 1.5);
    await eventually(async () => (await findColour(page, playerColour(0), click, 8)).count > 30);

    await editArena(server, { paused: false });
    await until(page, () => hoik.client.scene.predators.count === 1);
    await editArena(server, { paused: true });
    const { predators: [predator] } = await serverState(server);
    assert.ok(scale * gap(predator, landing) < 1);

    await page.keyboard.press("3");
    await until(page, () => hoik.renderer.playback.pose.predators.count === 1);
    await freeze(page, server);
    const at = await onScreen(page, predator);
    await page.mouse.click(at.x, at.y);
    await until(
      page,
      (id) => hoik.selection.agent.value?.id === id && hoik.selection.inspection.value,
      predator.id,
    );
    assert.deepEqual(page.problems, []);
  });
}

Deno.test("8,000 birds arrive whole, with no minimap, and open in frame", async () => {
  await using server = await startServer({
    args: ["--model", "murmuration", "--set", "prey=8000"],
  });
  await editArena(server, { paused: true });
  await using browser = await launchBrowser();
  const page = await openArena(await newVisitor(browser, CALM), server.url);
  await until(page, () => {
    const { camera, playback: { pose: { prey } } } = hoik.renderer;
    let shown = 0;
    for (let row = 0; row < prey.count; row++) {
      camera.placeBody(prey, row);
      shown += camera.shows(camera.px, camera.py, 0);
    }
    return prey.count === 8000 && shown > 0.9 * prey.count;
  });
  assert.equal(await page.getByRole("img", { name: "Map of the whole arena" }).count(), 0);
});

Deno.test("the host starts a preset from the panel, and a chart names its baseline", async () => {
  await using server = await startServer({ args: ["--model", "couzin"] });
  await using browser = await launchBrowser();
  const page = await openArena(
    await newVisitor(browser, CALM),
    `${server.url}#host=${server.token}`,
  );
  await page.getByRole("button", { name: "Players and charts" }).click();
  await page.getByText("Presets").click();
  await page.getByRole("button", { name: "Highly parallel", pressed: false }).click();
  await page.getByRole("button", { name: "Highly parallel", pressed: true }).waitFor();
  const { params } = await (await fetch(`${server.url}api/arenas/main`)).json();
  assert.deepEqual(params, {
    ...params,
    ...findModel("couzin").info.presets.highlyParallel.params,
  });
  await page.locator("figure", { hasText: "Polarization" }).getByText("Random headings").waitFor();
});
