import assert from "node:assert/strict";
import { ArenaClient } from "../../client/net/client.ts";
import { SIDE_NAMES } from "../../shared/rules/sides.ts";
import {
  assertAccessible,
  editArena,
  eventually,
  keepShot,
  launchBrowser,
  newVisitor,
  openArena,
  openTab,
  PHONE,
  until,
  untilShowing,
  withParams,
} from "../support/browser.ts";
import { fingersOn, towardsPrey } from "../support/fingers.ts";
import { assertTidy, PHONE_SIZES, textOf, untilText } from "../support/game_page.ts";
import { EASY_PREY } from "../support/rounds.ts";
import { hoikCommand, startServer } from "../support/server.ts";

const BOTS = Number(Deno.env.get("HOIK_BOTS") ?? 1000);
const PUBLIC = ["--public-url", "https://arena.example.org/"];
const HD = { viewport: { width: 1280, height: 720 } };
const LONGEST_WAIT_TICKS = 60 * 60;
const MIDDLE = { x: 180, y: 330 };

async function asHost(server, method, path, body = {}) {
  const response = await fetch(`${server.url}api/${path}`, {
    method,
    headers: { Authorization: `Bearer ${server.token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  assert.ok(response.ok, text);
  return JSON.parse(text || "null");
}

/** Has `hoik load` play in the main arena, from a process of its own. */
function startBots(server, count) {
  const args = ["load", server.url, "--players", String(count), "--seconds", "900"];
  args.push("--ramp", "15", "--steering", String(Math.floor(count / 20)));
  const child = hoikCommand(args, { stdout: "null", stderr: "inherit" }).spawn();
  return {
    async [Symbol.asyncDispose]() {
      try {
        child.kill("SIGKILL");
      } catch { /* It has ended already, and has said why. */ }
      await child.status;
    },
  };
}

/** Waits for a phase for as long as the arena runs on, since a loaded machine stretches a round. */
async function inPhase(page, phase) {
  const last = await page.evaluate(() => hoik.client.tick) + LONGEST_WAIT_TICKS;
  while (true) {
    const from = await page.evaluate(() => hoik.client.tick);
    assert.ok(from < last, `The phase "${phase}" never came.`);
    const outcome = await until(page, ([phase, from]) => {
      if (hoik.state.arena.value?.game.phase === phase) return "reached";
      return Math.abs(hoik.client.tick - from) > 60;
    }, [phase, from]);
    if (outcome === "reached") return;
  }
}

/** Waits until a tab draws the viewer's own predator on screen. */
const seesItself = (page) =>
  until(page, () => {
    const { marker, camera } = hoik.renderer;
    if (marker === null || marker.row < 0) return false;
    const { x, y } = camera.toScreen(marker.position);
    return camera.shows(x, y, 0) && hoik.steering.engaged.value;
  });

/** Taps near the middle until the phone has a predator: an obstacle may be in the way. */
function dropPredator(phone) {
  let tries = 0;
  return eventually(async () => {
    if (await phone.evaluate(() => hoik.steering.engaged.value)) return true;
    const busy = await phone.evaluate(() => hoik.renderer.pendingPieces.size > 0);
    if (!busy) await phone.touchscreen.tap(MIDDLE.x + 25 * (tries++ % 3), MIDDLE.y);
  });
}

Deno.test(`a phone plays in a stadium of ${BOTS} bots, while the broadcast view shows it`, async (t) => {
  await using server = await startServer({ args: [...PUBLIC, "--join-rate", "1000"] });
  // At half speed, since the server, the bots and two pages may have only two cores between them.
  const settings = { held: true, speed: 0.5, roundSeconds: 18, cupRounds: 0 };
  await asHost(server, "POST", "arenas/main/reset", { preset: "stadium", seed: 1, settings });
  await using _bots = startBots(server, BOTS);
  // The browser starts once they are in, since a bot that a busy machine drops does not come back.
  for (let joined = 0; joined < BOTS;) {
    joined = await eventually(async () => {
      const { players } = await (await fetch(`${server.url}api/arenas/main`)).json();
      return players > joined && players;
    }, `more than ${joined} bots are in`);
  }
  await using browser = await launchBrowser([], { webgl: false });
  const air = await openArena(await newVisitor(browser, HD), `${server.url}?view=broadcast`);
  const phone = await openArena(await newVisitor(browser, PHONE), server.url);
  const fingers = await fingersOn(phone);

  await t.step("it joins at home, and learns its side", async () => {
    await untilText(phone.locator(".prompts"), /Tap the arena to join in/);
    await phone.touchscreen.tap(MIDDLE.x, MIDDLE.y);
    const { side } = await until(phone, () => hoik.state.me.value);
    await untilText(phone.locator(".prompts"), new RegExp(`You are with ${SIDE_NAMES[side]}`));
    await until(phone, () => {
      const { camera } = hoik.renderer;
      const { home } = hoik.client.seat;
      return Math.hypot(camera.x - home.x, camera.y - home.y) < 1;
    });
    await untilText(air.locator(".head-count"), new RegExp((BOTS + 1).toLocaleString("en")));
    assert.ok(await phone.evaluate(() => hoik.client.roster.players.size) < BOTS / 4);
    await keepShot(phone, "phone_home");
  });

  await t.step("it finds its hoik after a pan, a zoom and a reload", async () => {
    await dropPredator(phone);
    await seesItself(phone);
    const scale = await until(phone, () => hoik.renderer.camera.scale);
    await phone.getByRole("button", { name: "Hoik", exact: true }).tap();
    await phone.locator(".minimap").tap({ position: { x: 4, y: 4 } });
    await phone.evaluate(() => hoik.renderer.camera.zoomSoon(0.2));
    await until(phone, (scale) => hoik.renderer.camera.scale < scale / 4, scale);
    await keepShot(phone, "phone_lost");
    await phone.getByRole("button", { name: "Find me" }).tap();
    await seesItself(phone);
    await until(phone, (scale) => Math.abs(hoik.renderer.camera.scale / scale - 1) < 0.2, scale);
    await phone.reload();
    await untilShowing(phone);
    await seesItself(phone);
  });

  await t.step("it steers, scores, and has a rank among them all", async () => {
    await asHost(server, "PUT", "arenas/main/cup", { rounds: 2, breakSeconds: 15 });
    await asHost(server, "POST", "arenas/main/round");
    await inPhase(phone, "countdown");
    await keepShot(phone, "phone_countdown");
    await inPhase(phone, "playing");
    await eventually(async () => {
      await fingers.steer(await towardsPrey(phone) ?? MIDDLE);
      return phone.evaluate(() => hoik.state.rank.value?.score > 0);
    });
    assert.equal(await phone.evaluate(() => hoik.steering.untried.value), false);
    const among = (BOTS + 1).toLocaleString("en");
    await untilText(phone.locator(".standing.own"), new RegExp(`\\d(st|nd|rd|th) of ${among}$`));
    await keepShot(phone, "phone_playing");
    await fingers.lift();
    await phone.getByRole("button", { name: "Rewind" }).tap();
    await until(phone, () => {
      const { live, subject, camera } = hoik.renderer;
      const at = subject && camera.toScreen(subject.position);
      return !live && at && camera.shows(at.x, at.y, 0);
    });
    await phone.getByRole("button", { name: "Back to live" }).tap();
    await air.locator(".on-camera").waitFor();
    await untilText(air.locator(".sides"), /Sun [1-9]\d?% Moon [1-9]\d?% Star [1-9]\d?% Comet/);
    assert.equal(await air.locator(".top li").count(), 5);
    await keepShot(air, "broadcast_playing");
    await phone.getByRole("button", { name: "Players and charts" }).tap();
    await phone.locator(".panel .scores .own").scrollIntoViewIfNeeded();
    await keepShot(phone, "phone_panel");
    await phone.getByRole("button", { name: "Players and charts" }).tap();
  });

  await t.step("it votes, and the broadcast shows the count and then the twist", async () => {
    await inPhase(phone, "results");
    const { sides } = await phone.evaluate(() => hoik.state.arena.value.game.results.at(-1));
    const winner = new RegExp(SIDE_NAMES[sides.indexOf(Math.max(...sides))]);
    for (const page of [phone, air]) await untilText(page.locator(".verdict:visible"), winner);
    const { options } = await phone.evaluate(() => hoik.client.roster.cup.ballot);
    // A twist of the rules keeps the world, and so the bots, which do not reconnect.
    const choice = options.findLastIndex(({ kind }) => kind === "rule");
    await phone.locator(".ballot button").nth(choice).tap();
    await untilText(air.locator(".ballot li").nth(choice), /\b1 vote$/);
    await keepShot(phone, "phone_ballot");
    await keepShot(air, "broadcast_ballot");
    await untilText(air.locator(".twist.winner"), new RegExp(options[choice].title));
    await asHost(server, "POST", "arenas/main/round");
    await inPhase(air, "playing");
    await untilText(air.locator(".plate.state"), new RegExp(options[choice].title));
    await until(air, (bots) => hoik.state.online.value > bots, BOTS);
    await untilText(air.locator(".top li").first(), /^1 .* [1-9]\d*$/);
    await keepShot(air, "broadcast_twist");
    await keepShot(phone, "phone_twist");
  });

  await t.step("the broadcast shows the podium, in any frame", async () => {
    await inPhase(air, "results");
    await air.locator(".podium").waitFor();
    assert.equal(await air.locator(".top").count(), 0);
    await editArena(server, { paused: true });
    await air.evaluate(() => {
      for (const each of document.querySelector(".final").getAnimations({ subtree: true })) {
        each.finish();
      }
    });
    await keepShot(phone, "phone_podium");
    for (const [width, height] of [[1920, 1080], [1080, 1920], [1280, 720]]) {
      await air.setViewportSize({ width, height });
      await keepShot(air, `broadcast_podium_${width}x${height}`);
      await assertTidy(air, [[width, height]]);
    }
    await editArena(server, { paused: false });
  });

  assert.deepEqual([...phone.problems, ...air.problems], []);
  await phone.close();
  await t.step(
    "the projector has the sides' race, and an overlay its clear background",
    async () => {
      await air.goto(`${server.url}?view=projector`);
      await untilShowing(air);
      await untilText(air.locator(".status"), /Sun .*% Moon .*% Star .*% Comet .*% [\d,]+ playing/);
      await until(air, () => document.querySelectorAll(".board li").length === 10);
      await keepShot(air, "projector");
      await air.goto(`${server.url}?view=broadcast&background=transparent&hide=cards`);
      await untilShowing(air);
      await air.locator(".top").waitFor();
      await keepShot(air, "broadcast_transparent");
    },
  );
});

Deno.test("a phone keeps its place in the queue through a reload, a reset and a second tab", async () => {
  await using server = await startServer(withParams(EASY_PREY));
  await editArena(server, { settings: { mode: "stadium", players: 1, queue: true, held: true } });
  using others = new DisposableStack();
  const join = () =>
    others.adopt(new ArenaClient(server.url, { role: "player" }), (c) => c.close());
  const seated = join();
  await eventually(() => seated.seat);
  await using browser = await launchBrowser();
  const visitor = await newVisitor(browser, PHONE);
  const phone = await openArena(visitor, server.url);
  const isNext = (page) => untilText(page.locator(".queue"), /You are next in the queue/);
  await phone.touchscreen.tap(MIDDLE.x, MIDDLE.y);
  await isNext(phone);
  const behind = join();
  await eventually(() => behind.queuePlace === 2);

  await phone.reload();
  await isNext(phone);
  const { epoch } = behind.roster.arena;
  await asHost(server, "POST", "arenas/main/reset");
  await until(phone, (epoch) => hoik.client.roster.arena.epoch !== epoch, epoch);
  await isNext(phone);
  await eventually(() => behind.roster.arena.epoch !== epoch && behind.queuePlace === 2);

  const tab = await openArena(visitor, server.url);
  await isNext(tab);
  await until(phone, () => hoik.state.joinBlock.value === "replaced");
  await keepShot(phone, "phone_queue_other_tab");
  await editArena(server, { settings: { players: 2 } });
  await until(tab, () => hoik.client.seat);
  await eventually(() => behind.queuePlace === 1);
  assert.equal(await phone.evaluate(() => hoik.client.seat), null);
  assert.deepEqual([...phone.problems, ...tab.problems], []);
});

Deno.test("a phone waits for a seat, gets one, and gives it up after a round", async () => {
  await using server = await startServer(withParams(EASY_PREY));
  const settings = { mode: "stadium", players: 1, queue: true, held: true, roundSeconds: 5 };
  await editArena(server, { settings });
  const other = new ArenaClient(server.url, { role: "player", name: "Ada" });
  try {
    await eventually(() => other.seat);
    await using browser = await launchBrowser();
    const visitor = await newVisitor(browser, PHONE);
    const phone = await openArena(visitor, server.url);
    const round = () => asHost(server, "POST", "arenas/main/round");
    await phone.touchscreen.tap(MIDDLE.x, MIDDLE.y);
    await untilText(phone.locator(".queue"), /^Every seat is taken. You are next in the queue.$/);
    await keepShot(phone, "phone_queue");
    await round();
    await until(phone, () => hoik.client.seat);
    await eventually(() => other.queuePlace === 1);
    await round();
    await untilText(phone.locator(".prompts"), /A seat is yours! You are with/);
    await dropPredator(phone);
    await until(phone, () => hoik.state.me.value?.roundScore > 0);
    await untilText(phone.locator(".queue"), /Your seat has gone to someone who was waiting/);
    assert.doesNotMatch(await textOf(phone.locator(".centre")), /Connection lost/);
    await keepShot(phone, "phone_rotated");

    await editArena(server, { settings: { players: 2 } });
    await until(phone, () => hoik.state.me.value?.score > 0);
    await dropPredator(phone);
    await round();
    await inPhase(phone, "playing");
    await inPhase(phone, "results");
    await editArena(server, { paused: true });
    await untilText(phone.locator(".phase-card.results"), /^Moon wins! .* You came 1st of 2/);
    await keepShot(phone, "phone_results");
    await assertTidy(phone, PHONE_SIZES);
    await assertAccessible(phone);
    assert.deepEqual(phone.problems, []);
    await phone.close();

    const { id } = await asHost(server, "POST", "arenas/main/recordings");
    const replay = await openTab(await newVisitor(browser), `${server.url}?recording=${id}&t=9999`);
    await untilText(replay.locator(".panel .sides"), /Sun .*% Moon .*% Star .*% Comet/);
    await keepShot(replay, "replay");
  } finally {
    other.close();
  }
});
