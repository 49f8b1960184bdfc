import assert from "node:assert/strict";
import { CUES } from "../../client/sound/cues.ts";
import {
  assertAccessible,
  eventually,
  launchBrowser,
  newVisitor,
  openArena,
  PHONE,
  until,
  untilShowing,
} from "../support/browser.ts";
import { serveFolder } from "../support/file_host.ts";
import { fingersOn } from "../support/fingers.ts";
import {
  assertTidy,
  hasPlayed,
  listenIn,
  PHONE_SIZES,
  textOf,
  untilText,
} from "../support/game_page.ts";
import { EASY_PREY } from "../support/rounds.ts";
import { hoik as command, tempFolder } from "../support/server.ts";
import { besideCreature } from "../support/steering_page.ts";

const setupOf = (params) =>
  "#model=hoik&seed=1" +
  Object.entries({ predators: 0, obstacles: 0, ...params })
    .map(([name, value]) => `&params.${name}=${value}`).join("");
const edit = (page, changes) => page.evaluate((changes) => hoik.host.edit(changes), changes);

/** Pauses the page's arena in the very update that brings a phase. */
function pauseAt(page, phase) {
  return page.evaluate((phase) =>
    new Promise((resolve) => {
      const stop = hoik.play.game.info.subscribe((game) => {
        if (game?.phase !== phase) return;
        queueMicrotask(() => stop());
        resolve(hoik.host.edit({ paused: true }));
      });
    }), phase);
}

Deno.test("someone alone on the static site plays against bots, and hears it", async (t) => {
  using folder = tempFolder();
  assert.equal((await command(["site", "--out", folder.path])).code, 0);
  await using files = serveFolder(folder.path);
  await using browser = await launchBrowser();
  const visitor = await newVisitor(browser, { ...PHONE, deviceScaleFactor: 1 });
  await listenIn(visitor);
  const page = await openArena(visitor, files.url + setupOf({ ...EASY_PREY, prey: 200 }));
  const results = page.getByRole("region", { name: "Results" });
  const choose = async (game) => {
    await page.getByRole("button", { name: "Games" }).tap();
    await page.getByRole("dialog").getByRole("button", { name: game }).tap();
  };
  let best;

  await t.step("Games and Rewind are whole on any phone", async () => {
    await page.getByRole("button", { name: "Games" }).waitFor();
    await assertTidy(page, [[375, 667], [568, 320], ...PHONE_SIZES]);
  });

  await t.step("two taps start a Chase, whose countdown and catches sound", async () => {
    await edit(page, { settings: { roundSeconds: 5, speed: 3 } });
    const over = pauseAt(page, "results");
    await choose(/^Chase/);
    await over;
    best = await page.evaluate(() => hoik.state.me.value.roundScore);
    await untilText(results, RegExp(`of 6, with ${best} catch.*Your first personal best`));
    assert.equal(await results.locator("li .bot").count(), 4);
    for (const cue of ["count", "go", "catch"]) assert.ok(await hasPlayed(page, CUES[cue]), cue);
    await page.getByRole("meter", { name: "Size" }).waitFor();
    await assertAccessible(page);
  });

  await t.step("the best and the mute outlast a reload, and then nothing sounds", async () => {
    await page.getByRole("button", { name: "Mute" }).tap();
    await page.reload();
    await untilShowing(page);
    await page.getByRole("button", { name: "Unmute" }).waitFor();
    await edit(page, { settings: { mode: "sandbox", roundSeconds: 5, speed: 3 } });
    const counting = pauseAt(page, "countdown");
    await choose(/^Chase/);
    await counting;
    await page.getByText(`Your best: ${best} catch`).waitFor();
    await edit(page, { paused: false });
    await until(page, () => hoik.state.me.value.roundScore > 0);
    assert.deepEqual(await page.evaluate(() => heard), { tones: [], vibrations: [], speech: [] });
    assert.deepEqual(page.problems, []);
  });

  await t.step("a finger steers a prey in the page's own arena", async () => {
    await page.goto("about:blank");
    await page.goto(files.url + setupOf({ prey: 5, width: 3000, height: 3000 }));
    await untilShowing(page);
    await page.getByRole("button", { name: "Steer" }).tap();
    await page.getByRole("button", { name: "Be prey" }).tap();
    const fingers = await fingersOn(page);
    await until(page, () => hoik.steering.engaged.value);
    for (const way of [{ x: 1, y: 0 }, { x: -1, y: 0 }]) {
      await eventually(async () => {
        // A prey goes towards the finger, so the finger keeps beside it as the view moves.
        await fingers.steer(await besideCreature(page, way));
        // The newest frame is the arena's word, where the picture is only the page's prediction.
        return page.evaluate(({ x, y }) => {
          const { camera, playback: { frames } } = hoik.renderer;
          const [{ prey }, wish] = [frames.at(-1), camera.worldDirection(x, y, 0)];
          const row = prey.rowOf(hoik.state.me.value.prey);
          const [vx, vy] = [prey.vx[row], prey.vy[row]];
          return vx * wish.x + vy * wish.y > 0.98 * Math.hypot(vx, vy);
        }, way);
      }, `the prey goes ${JSON.stringify(way)}`);
    }
    await fingers.lift();
    assert.deepEqual(page.problems, []);
  });

  await t.step("a hint says on which side of the screen the prey is", async () => {
    await page.goto("about:blank");
    await page.goto(files.url + setupOf({ prey: 1 }));
    await untilShowing(page);
    await edit(page, { paused: true });
    await until(page, () => hoik.state.arena.value.paused);
    const arena = page.getByRole("application");
    // The world is turned on its side here, and the hint must follow the screen.
    for (const [dx, dy, way] of [[70, 70, "upper left"], [-90, 0, "right"]]) {
      await eventually(async () => {
        await page.evaluate(([dx, dy]) => {
          const { camera, playback: { pose: { prey } } } = hoik.renderer;
          const { x, y } = camera.toScreen({ x: prey.x[0], y: prey.y[0] });
          hoik.play.aim.value = { x: x + dx, y: y + dy };
        }, [dx, dy]);
        await arena.press("h");
        return await textOf(page.locator(".unseen.hint")) === `Stray prey, ${way}`;
      });
    }
    await arena.press("m");
    await page.getByRole("button", { name: "Players and charts" }).tap();
    await page.getByRole("radio", { name: /browser's voice/ }).check();
    await page.getByRole("checkbox", { name: /Guide tone/ }).check();
    await edit(page, { paused: false });
    await until(page, () => heard.tones.length > 1 && /^Stray prey, /.test(heard.speech[0]));
    assert.deepEqual(page.problems, []);
  });
});
