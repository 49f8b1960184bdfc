import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { connect } from "../../client/connect.ts";
import {
  drawn,
  editArena,
  eventually,
  launchBrowser,
  newVisitor,
  openArena,
  openTab,
  PHONE,
  serverState,
  until,
  withParams,
} from "../support/browser.ts";
import { reachPhase } from "../support/rounds.ts";
import { startServer } from "../support/server.ts";

const WALL = { viewport: { width: 1024, height: 768 } };
const CALM = { viewport: { width: 960, height: 500 }, reducedMotion: "reduce" };
const MATCH = fileURLToPath(new URL("../fixtures/match_version1.hoik", import.meta.url));

/** In a page: does what Chrome's translator does, now and whenever new text appears. */
function translate() {
  const pass = () => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (text.data.trim() === "" || text.parentElement.closest("font, svg, select")) continue;
      const font = document.createElement("font");
      font.textContent = text.data.toUpperCase();
      text.replaceWith(font);
    }
  };
  pass();
  setInterval(pass, 30);
}

/** The boxes of a selector's elements that reach past the sides of the screen. */
function overflowing(page, selector) {
  return page.locator(selector).evaluateAll((parts) =>
    parts.filter((part) => {
      const { left, right } = part.getBoundingClientRect();
      return left < 0 || right > innerWidth;
    }).map((part) => part.outerHTML)
  );
}

Deno.test("the page on a phone, a desk and a wall", async (t) => {
  await using server = await startServer(withParams({ prey: 150, predators: 0, obstacles: 0 }));
  await using browser = await launchBrowser(["--host-resolver-rules=MAP arena.test 127.0.0.1"]);
  const step = (name, options, body) =>
    t.step(name, async () => {
      await using visitor = await newVisitor(browser, options);
      await body(visitor);
    });

  await step("a tap presses nothing that moves under the finger", PHONE, async (visitor) => {
    await editArena(server, { paused: true });
    const page = await openArena(visitor, server.url);
    const button = (name) => page.getByRole("button", { name, exact: true });
    const middleOf = async (name) => {
      const { x, y, width, height } = await button(name).boundingBox();
      return [x + width / 2, y + height / 2];
    };
    await button("Inspect").tap();
    await button("Players and charts").tap();
    const at = await middleOf("Obstacle");
    await button("Players and charts").tap();
    await drawn(page, 3);
    await page.evaluate(() => {
      globalThis.pressed = [];
      document.addEventListener("click", ({ target }) => pressed.push(target.className));
      // The page's clock stands still, so that two taps are a double tap on any machine.
      globalThis.setTimeout = () => 0;
    });
    await page.touchscreen.tap(...at);
    await page.getByRole("region", { name: "Inspector" }).waitFor();
    assert.deepEqual(await middleOf("Obstacle"), at);
    await page.touchscreen.tap(...at);
    await drawn(page, 3);
    assert.deepEqual(await page.evaluate(() => [hoik.play.tool.value, pressed]), ["inspect", []]);
    assert.deepEqual((await serverState(server)).obstacles, []);
    await button("Stop inspecting").tap();
    await until(page, () => hoik.selection.agent.value === null);
  });

  await step("Esc leaves a rewind wherever the focus is", {}, async (visitor) => {
    await editArena(server, { paused: false });
    const page = await openArena(visitor, server.url);
    const places = [
      () => page.evaluate(() => document.activeElement.blur()),
      () => page.getByRole("checkbox", { name: "Trails" }).focus(),
      () => page.getByRole("button", { name: "Players and charts" }).focus(),
    ];
    for (const moveFocus of places) {
      await page.getByRole("button", { name: "Rewind" }).click();
      await page.getByLabel("Playback speed").selectOption("0.1");
      await page.getByRole("slider", { name: "Timeline" }).press("Home");
      await moveFocus();
      await page.keyboard.press("Escape");
      assert.ok(await page.evaluate(() => hoik.renderer.live));
    }
  });

  await step("a projector holds a wake lock, and takes it again", WALL, async (visitor) => {
    await visitor.grantPermissions(["screen-wake-lock"]);
    await visitor.addInitScript(() => {
      const { request } = WakeLock.prototype;
      globalThis.locks = [];
      WakeLock.prototype.request = async function (type) {
        locks.push(await request.call(this, type));
        return locks.at(-1);
      };
    });
    const wall = await openArena(visitor, `${server.url}?view=projector`);
    await until(wall, () => locks.length === 1);
    await wall.evaluate(() => locks[0].release());
    await until(wall, () => locks.length === 2 && !locks[1].released);
    assert.equal(await wall.locator("video").count(), 0);
  });

  await step("on plain HTTP it plays a video, and its clock fits", WALL, async (visitor) => {
    await editArena(server, { settings: { mode: "hunt", roundSeconds: 60 } });
    const link = server.url.replace("127.0.0.1", "arena.test");
    const wall = await openArena(visitor, `${link}?view=projector`);
    await wall.getByText("Warm-up").waitFor();
    assert.deepEqual(await overflowing(wall, ".clock, .clock *"), []);
    const [name, time] = await Promise.all(
      [".clock span", ".clock b"].map((part) => wall.locator(part).boundingBox()),
    );
    assert.ok(name.x + name.width + 4 < time.x);
    await until(wall, () => {
      const video = document.querySelector("video");
      return !isSecureContext && video?.paused === false && video.videoWidth > 0;
    });
    assert.deepEqual(wall.problems, []);
  });

  await step("a translated page says what an untranslated one does", CALM, async (visitor) => {
    const plain = await openArena(visitor, server.url);
    const page = await openArena(visitor, server.url);
    await page.evaluate(translate);
    await page.evaluate(() => globalThis.title = document.querySelector(".legend font"));
    const words = (tab) =>
      tab.locator(".overlay .score-bar, .phase-card, .tools, .announcer, .panel .scores")
        .evaluateAll((parts) => parts.map((part) => part.textContent).join());
    await editArena(server, { paused: true, settings: { mode: "hunt", roundSeconds: 20 } });
    const referee = await connect(server.url, { role: "player", timeout: 45_000 });
    using _ = { [Symbol.dispose]: () => referee.close() };
    for (const phase of ["countdown", "playing", "results"]) {
      await reachPhase(phase, { referee, edit: (edit) => editArena(server, edit) });
      await until(plain, (phase) => hoik.play.game.info.value?.phase === phase, phase);
      await eventually(async () => await words(page) === (await words(plain)).toUpperCase());
    }
    assert.ok(await page.evaluate(() => title.isConnected), "Unchanged text stays translated.");
    assert.deepEqual(page.problems, []);
  });

  await step("a recording names the winner, with its panel closed", PHONE, async (visitor) => {
    const page = await openTab(visitor, `${server.url}?recording`);
    await page.locator("input[type=file]").setInputFiles(MATCH);
    await page.getByRole("slider", { name: "Timeline" }).press("End");
    await page.getByRole("status").getByText("Team Sun wins!").waitFor();
  });

  await step("the lab says that a browser has no SIMD", {}, async (visitor) => {
    await visitor.addInitScript(() => WebAssembly.validate = () => false);
    const page = await openTab(visitor, `${server.url}lab`);
    await page.getByRole("alert").getByText("This browser has no WebAssembly SIMD").waitFor();
  });

  await step("the list of attacks fits a phone", PHONE, async (visitor) => {
    await using escape = await startServer({ args: ["--model", "escape"] });
    const page = await openArena(visitor, escape.url);
    for (const width of [360, 320]) {
      await page.setViewportSize({ width, height: 640 });
      await page.locator(".option select").waitFor();
      assert.deepEqual(await overflowing(page, ".option, .option select, .tools, .rewind"), []);
    }
  });
});
