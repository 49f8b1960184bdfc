import assert from "node:assert/strict";
import { connect } from "../../client/connect.ts";
import { whyCaught } from "../../client/game/phrases.ts";
import {
  assertAccessible,
  drawn,
  editArena,
  eventually,
  freeze,
  launchBrowser,
  newVisitor,
  openArena,
  PHONE,
  until,
  withParams,
} from "../support/browser.ts";
import { fingersOn, towardsPrey } from "../support/fingers.ts";
import { assertTidy, PHONE_SIZES, textOf, untilText } from "../support/game_page.ts";
import { delayingProxy } from "../support/proxy.ts";
import { EASY_PREY, reachPhase } from "../support/rounds.ts";
import { startServer } from "../support/server.ts";
import { besideCreature, drawnAt, untilHeading } from "../support/steering_page.ts";

const CALM = { reducedMotion: "reduce", deviceScaleFactor: 1 };
const FIELD = { predators: 0, obstacles: 0, width: 900, height: 700 };
const creatureOf = (page) => until(page, () => hoik.steering.own.chosen.value);
const playerOn = (page, id) => page.evaluate((id) => hoik.client.roster.players.get(id), id);

Deno.test("a phone steers through a slow link, and a second page sees the same", async (t) => {
  await using server = await startServer(withParams({ ...FIELD, prey: 100 }));
  using proxy = await delayingProxy(server);
  await using browser = await launchBrowser();
  await using clients = new DisposableStack();
  const referee = clients.adopt(await connect(server.url, { timeout: 45_000 }), (c) => c.close());
  const edit = (changes) => editArena(server, changes);
  const phone = await openArena(await newVisitor(browser, { ...PHONE, ...CALM }), proxy.url);
  const desk = await openArena(await newVisitor(browser, CALM), server.url);
  const fingers = await fingersOn(phone);
  const me = () => referee.roster.players.get(id);
  let id;

  /** Keeps a finger on the way to the nearest prey until something is so. */
  const pursue = (done) =>
    eventually(async () => {
      const point = await towardsPrey(phone);
      if (point !== null) await fingers.steer(point);
      return await done();
    }, String(done));

  /** Pauses, and checks that both pages come to draw a creature where the arena has it. */
  async function assertSeenAlike(creature) {
    const state = await freeze(desk, server);
    const { x, y } = state[creature.kind === "prey" ? "prey" : "predators"]
      .find(({ id }) => id === creature.id);
    for (const page of [desk, phone]) {
      await eventually(async () => {
        const at = await drawnAt(page, creature);
        return at !== null && Math.hypot(at.x - x, at.y - y) < 1;
      });
    }
    assert.deepEqual(await playerOn(phone, id), await playerOn(desk, id));
  }

  await t.step("a tap places a hoik, and a held finger turns it", async () => {
    await phone.touchscreen.tap(180, 300);
    id = await until(phone, () => hoik.client.seat?.id);
    await phone.getByText("Choose Steer to guide your hoik").waitFor();
    await phone.getByRole("button", { name: "Steer" }).tap();
    await phone.getByText("Hold and drag to steer").waitFor();
    await assertTidy(phone, PHONE_SIZES);
    await assertAccessible(phone);
    const creature = await creatureOf(phone);
    for (const way of [{ x: 1, y: 0 }, { x: 0, y: -1 }, { x: -1, y: 0 }]) {
      const steer = async () => fingers.steer(await besideCreature(phone, way));
      await untilHeading(way, creature, { pilot: phone, watcher: desk, steer });
    }
    assert.ok(await phone.evaluate(() => hoik.steering.holding.value));
    assert.ok(await phone.evaluate(() => hoik.state.latency.value) >= 100);
  });

  await t.step("it is steered into the flock, dashes and feeds", async () => {
    const { score } = me();
    await fingers.hold({ x: 60, y: 200 }, 1);
    await fingers.lift(1);
    await pursue(() => me().dashUntil > 0 && me().score >= score + 3);
    await fingers.lift();
    await assertSeenAlike(await creatureOf(phone));
    const placed = [...referee.roster.pieces.values()].filter(({ born }) => !born);
    assert.equal(placed.length, 1);
    assert.equal(await phone.evaluate(() => hoik.selection.agent.value), null);
  });

  await t.step("in Survive, only steering scores", async () => {
    await edit({ settings: { mode: "survive", roundSeconds: 90, bots: 0 } });
    await reachPhase("playing", { referee, edit });
    await edit({ paused: false });
    await phone.getByText("steer to score").waitFor();
    assert.equal(me().roundScore ?? 0, 0);
    await pursue(() => me().roundScore >= 3);
    await pursue(async () => /a second/.test(await textOf(phone.locator(".creature-meter"))));
    await fingers.lift();
    await assertTidy(phone, PHONE_SIZES);
  });

  await t.step("a caught player learns why, comes back, and steers on", async () => {
    await edit({ params: EASY_PREY });
    await pursue(() => me().caught && me().prey === undefined);
    await edit({ paused: true, params: { reachBonus: 0 } });
    const { caught } = me();
    await phone.getByRole("region", { name: "Caught" }).getByText(whyCaught(caught)).waitFor();
    await eventually(async () => (await playerOn(desk, id)).caught?.tick === caught.tick);
    const { roundScore } = me();
    await edit({ paused: false });
    await pursue(() => me().roundScore > roundScore);
    await fingers.lift();
  });

  await t.step("both pages show the same results", async () => {
    await reachPhase("results", { referee, edit });
    const [near, far] = [desk, phone].map((page) => page.getByRole("region", { name: "Results" }));
    await untilText(far, RegExp(`with ${me().roundScore} points`));
    await untilText(near.locator("li"), RegExp(`${me().name}.* ${me().roundScore}\\b`));
    assert.equal(await textOf(far.locator(".risk")), await textOf(near.locator(".risk")));
    assert.deepEqual([...phone.problems, ...desk.problems], []);
  });
});

Deno.test("the mouse, the keys and a gamepad steer, and set off nothing else", async (t) => {
  await using server = await startServer({ args: ["--model", "vicsek", "--seed", "1"] });
  await using browser = await launchBrowser();
  const visitor = await newVisitor(browser, CALM);
  await visitor.addInitScript(() => {
    const buttons = Array.from({ length: 16 }, () => ({ pressed: false }));
    globalThis.pad = { index: 0, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [pad];
  });
  const page = await openArena(visitor, server.url);
  const watcher = await openArena(await newVisitor(browser, CALM), server.url);
  const heads = async (way, steer) =>
    untilHeading(way, await creatureOf(page), { pilot: page, watcher, steer });
  async function dashes(press) {
    await until(page, () => hoik.steering.charge.value === 1 && !hoik.steering.dashing.value);
    const before = await page.evaluate(() => hoik.state.me.value.dashUntil ?? 0);
    await press();
    await until(page, (before) => hoik.state.me.value.dashUntil > before, before);
  }

  await t.step("a spectator adopts a prey, and steers it with the mouse", async () => {
    await page.getByRole("button", { name: "Steer" }).click();
    await page.getByRole("button", { name: "Be a particle" }).click();
    async function pointUp() {
      const { x, y } = await besideCreature(page, { x: 0, y: -1 });
      await page.mouse.move(x, y);
    }
    await pointUp();
    await page.mouse.down();
    await heads({ x: 0, y: -1 }, pointUp);
    await dashes(() => page.mouse.down({ button: "right" }));
    await page.mouse.up({ button: "right" });
    await page.mouse.up();
    await until(page, () => !hoik.steering.holding.value);
  });

  await t.step("the keys take it across an edge, and it stays in view", async () => {
    await page.keyboard.down("ArrowLeft");
    await heads({ x: -1, y: 0 });
    await dashes(() => page.keyboard.press("Space"));
    const farthest = await page.evaluate(async () => {
      const { renderer, renderer: { camera } } = hoik;
      let [last, most] = [Infinity, 0];
      while (renderer.marker.position.x < last + hoik.client.roster.arena.space.width / 2) {
        last = renderer.marker.position.x;
        await new Promise(requestAnimationFrame);
        const [own, middle] = [camera.toScreen(renderer.marker.position), camera.toScreen(camera)];
        most = Math.max(most, Math.hypot(own.x - middle.x, own.y - middle.y));
      }
      return most;
    });
    assert.ok(farthest < 100, `It was ${farthest} pixels from the middle.`);
    await page.keyboard.up("ArrowLeft");
  });

  await t.step("a gamepad steers and dashes", async () => {
    await page.evaluate(() => dispatchEvent(new Event("gamepadconnected")));
    await page.evaluate(() => pad.axes = [0.7, 0.7, 0, 0]);
    await heads({ x: 0.7, y: 0.7 });
    await dashes(() => page.evaluate(() => pad.buttons[0].pressed = true));
    await page.evaluate(() => pad.axes = [0, 0, 0, 0]);
    const acted = await page.evaluate(
      () => [hoik.client.roster.pieces.size, hoik.selection.agent.value],
    );
    assert.deepEqual(acted, [0, null]);
  });

  await t.step(
    "with another tool, a drag pans and a click inspects, and neither steers",
    async () => {
      await page.getByRole("button", { name: "Inspect" }).click();
      await page.mouse.move(300, 300);
      await page.mouse.down();
      await page.mouse.move(400, 350);
      await drawn(page);
      assert.equal(await page.evaluate(() => hoik.steering.holding.value), false);
      await page.mouse.up();
      await page.mouse.click(400, 350);
      await until(page, () => hoik.selection.agent.value);
      assert.deepEqual([...page.problems, ...watcher.problems], []);
    },
  );
});
