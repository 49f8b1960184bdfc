import assert from "node:assert/strict";
import { playerColour } from "../../client/render/theme/palette.ts";
import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import { defaultParams } from "../../shared/engine/params.ts";
import { listPositions } from "../../shared/engine/state.ts";
import { MODELS } from "../../shared/models/registry.ts";
import {
  assertAccessible,
  editArena,
  eventually,
  findColour,
  freeze,
  launchBrowser,
  newVisitor,
  onScreen,
  openArena,
  PHONE,
  serverState,
  until,
} from "../support/browser.ts";
import { startServer } from "../support/server.ts";

/** Narrow enough for the panel to start closed, which keeps software rendering quick. */
const SMALL = { viewport: { width: 700, height: 520 }, reducedMotion: "reduce" };

const serve = ({ info }) => startServer({ args: ["--model", info.id, "--seed", "1"] });

/** Counts the prey of a server's state that are not where they would be had nobody played. */
function control(model) {
  const params = defaultParams(model.info.params);
  const twin = model.create(params, 1);
  const { grid } = model.space(params);
  return ({ tick, prey }) => {
    const steps = Math.floor((tick * model.info.stepsPerSecond) / TICKS_PER_SECOND);
    while (twin.steps < steps) twin.step();
    const left = listPositions(twin.prey);
    return prey.filter(([x, y]) =>
      !left.some((at) => Math.abs(at[0] - x) + Math.abs(at[1] - y) < grid)
    )
      .length;
  };
}

/** Clicks on a prey in the clear part of the viewport with a tool, and returns the new piece. */
async function placeOnPrey(page, kind, label) {
  await page.getByRole("button", { name: RegExp(`^${label}$`, "i") }).click();
  const spot = await until(page, (kind) => {
    const { client, renderer: { camera, playback: { pose: { prey } } } } = hoik;
    const { width, height, bottom } = camera.viewport;
    const others = [...client.roster.pieces.values()].map((piece) => camera.toScreen(piece));
    const spots = Array.from(
      { length: prey.count },
      (_, row) => ({ x: prey.x[row], y: prey.y[row] }),
    );
    return spots.find((spot) => {
      const { x, y } = camera.toScreen(spot);
      const clear = [[0, 0], [6, 6], [6, -6], [-6, 6], [-6, -6]].every(([dx, dy]) => {
        const near = camera.toWorld({ x: x + dx, y: y + dy });
        return client.preview(kind, near.x, near.y).ok;
      });
      return clear && x > 80 && x < width - 80 && y > 40 && y < height - bottom - 20 &&
        others.every((other) => Math.hypot(other.x - x, other.y - y) > 30);
    });
  }, kind);
  const at = await onScreen(page, spot);
  await page.mouse.click(at.x, at.y);
  await page.mouse.move(0, 0);
  return await until(
    page,
    (kind) => hoik.state.ownPieces.value.find((piece) => piece.kind === kind),
    kind,
  );
}

/** Waits until the server says that a prey near a predator is reacting to it. */
function untilFeared(page, id) {
  return until(page, (id) => {
    const { client } = hoik;
    if (globalThis.feared === undefined) {
      globalThis.feared = false;
      client.on("inspection", ({ agent }) => feared ||= !!agent?.neighbours.predators.includes(id));
      setInterval(() => {
        const { prey, predators } = client.scene;
        const row = predators.id.subarray(0, predators.count).indexOf(id);
        if (row < 0 || feared) return;
        const far = (at) =>
          Math.hypot(...["x", "y", "z"].map((axis) => prey[axis][at] - predators[axis][row]));
        const rows = Array.from({ length: prey.count }, (_, at) => at).sort((a, b) =>
          far(a) - far(b)
        );
        // The very nearest may have its back turned.
        client.inspect("prey", prey.id[rows[Math.floor(3 * Math.random())]]);
      }, 125);
    }
    return feared;
  }, id);
}

Deno.test("every model takes a predator and an obstacle, shows both, and its flock reacts", async (t) => {
  await using browser = await launchBrowser();
  for (const model of MODELS) {
    await t.step(model.info.id, async () => {
      await using visitor = await newVisitor(browser, SMALL);
      await using server = await serve(model);
      await editArena(server, { paused: true });
      const page = await openArena(visitor, server.url);
      await page.evaluate(() => {
        hoik.preferences.colourBy("plain");
        hoik.preferences.choose("names", false);
        hoik.client.join();
      });
      await until(page, () => hoik.client.seat !== null);
      const strays = control(model);
      assert.equal(strays(await serverState(server)), 0);
      const painted = async (point, radius) =>
        (await findColour(page, playerColour(0), await onScreen(page, point), radius)).count;
      assert.equal((await findColour(page, playerColour(0), { x: 350, y: 240 }, 170)).count, 0);

      const obstacle = await placeOnPrey(page, "obstacle", "obstacle");
      const rim = await page.evaluate(({ x, y }) => {
        const { camera } = hoik.renderer;
        camera.place(x, y);
        return hoik.state.arena.value.look.obstacleRadius * camera.scale * camera.gain;
      }, obstacle);
      await eventually(async () => await painted(obstacle, Math.ceil(rim) + 8) > 10);

      const { id } = await placeOnPrey(page, "predator", model.info.nouns.predator[0]);
      await editArena(server, { paused: false });
      await untilFeared(page, id);
      await until(
        page,
        (tick) => hoik.client.scene.tick > tick + 40,
        (await serverState(server)).tick,
      );
      const state = await freeze(page, server);
      assert.ok(strays(state) >= 5, "The flock moved as if nothing had been placed.");
      const placed = state.obstacles.find((each) => each.id === obstacle.id);
      assert.deepEqual([placed.x, placed.y], [obstacle.x, obstacle.y]);
      const predator = state.predators.find((each) => each.id === id);
      await page.evaluate(({ x, y, z }) => {
        // It may have flown under a control, or out of a 3-D view.
        const { camera } = hoik.renderer;
        camera.zoom(2, { x: 0, y: 0 });
        camera.moveTo(x, y, z);
      }, predator);
      await eventually(async () => await painted(predator, 5) > 10);
      assert.deepEqual(page.problems, []);
    });
  }
});

Deno.test("on a phone a player picks their predator's option, and sees the round end", async () => {
  const model = MODELS.find(({ info }) => info.predatorOption !== undefined);
  const { id, params, predatorOption, metrics } = model.info;
  const option = params[predatorOption].options.at(-1);
  await using server = await startServer({ args: ["--model", id, "--set", "roundSteps=300"] });
  await using browser = await launchBrowser();
  const phone = await newVisitor(browser, {
    ...PHONE,
    deviceScaleFactor: 1,
    reducedMotion: "reduce",
  });
  const page = await openArena(phone, `${server.url}#host=${server.token}`);
  await page.evaluate(() => {
    const place = hoik.client.place.bind(hoik.client);
    hoik.client.place = async (...request) =>
      globalThis.sent = { ...await place(...request), option: request[3] };
  });
  await page.getByRole("main").getByRole("combobox").selectOption(option);
  await page.touchscreen.tap(180, 300);
  const sent = await until(page, () => globalThis.sent);
  assert.deepEqual([sent.type, sent.option], ["accepted", option]);

  await until(page, () => {
    const { result } = hoik.state.arena.value.round;
    return result && document.querySelector(".banners").innerText.includes(result);
  });
  const { label } = metrics.find(({ headline }) => headline);
  const headlines = RegExp(`Round\\s+[2-9].*${label}\\s+\\d`, "s");
  await eventually(async () => headlines.test(await page.locator(".headlines").innerText()));
  await editArena(server, { paused: true });
  await page.getByRole("button", { name: "Players and charts" }).click();
  await page.getByText("Presets").click();
  await assertAccessible(page);
  assert.ok(
    await page.locator(".panel").evaluate((panel) => panel.scrollWidth <= panel.clientWidth),
  );
});
