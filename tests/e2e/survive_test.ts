import assert from "node:assert/strict";
import { connect } from "../../client/connect.ts";
import { whyCaught } from "../../client/game/phrases.ts";
import { CUES } from "../../client/sound/cues.ts";
import {
  assertAccessible,
  editArena,
  eventually,
  launchBrowser,
  newVisitor,
  openArena,
  PHONE,
  until,
  withParams,
} from "../support/browser.ts";
import {
  assertTidy,
  hasPlayed,
  listenIn,
  PHONE_SIZES,
  textOf,
  untilText,
} from "../support/game_page.ts";
import { downloaded, unfold } from "../support/host_page.ts";
import { EASY_PREY, reachPhase } from "../support/rounds.ts";
import { startServer } from "../support/server.ts";
import { until as untilTrue } from "../support/until.ts";

Deno.test("Survive, as a phone, the host and a projector see it", async (t) => {
  await using server = await startServer(
    withParams({ ...EASY_PREY, prey: 100, width: 500, height: 400, obstacles: 0 }),
  );
  await using browser = await launchBrowser();
  await using clients = new DisposableStack();
  const referee = clients.adopt(await connect(server.url, { timeout: 45_000 }), (c) => c.close());
  const edit = (changes) => editArena(server, changes);
  const reach = (phase) => reachPhase(phase, { referee, edit });
  const calm = { reducedMotion: "reduce", deviceScaleFactor: 1 };
  const visitor = await newVisitor(browser, { ...PHONE, ...calm });
  await listenIn(visitor);
  const phone = await openArena(visitor, server.url);
  const desk = await newVisitor(browser, calm);
  const host = await openArena(desk, `${server.url}#host=${server.token}`);
  const results = phone.getByRole("region", { name: "Results" });
  let id;

  await t.step("the host chooses it, one tap joins, and bots fill the other places", async () => {
    await edit({ settings: { roundSeconds: 30 } });
    await host.getByRole("button", { name: "Games" }).waitFor();
    await (await unfold(host, "Game")).getByRole("radio", { name: /^Survive/ }).check();
    await phone.getByText("Tap the arena to join in").waitFor();
    await phone.touchscreen.tap(180, 300);
    id = await until(phone, () => hoik.client.seat?.id);
    await reach("countdown");
    await phone.getByRole("heading", { name: "You are prey" }).waitFor();
    assert.equal(await host.getByRole("button", { name: "Games" }).count(), 0);
    await assertTidy(phone, PHONE_SIZES);
  });

  await t.step("a player who is caught learns why, and comes back", async () => {
    const me = () => referee.roster.players.get(id);
    await reach("playing");
    await edit({ paused: false });
    await untilTrue(() => me().caught && me().prey === undefined);
    await edit({ paused: true });
    const card = phone.getByRole("region", { name: "Caught" });
    await card.getByText(whyCaught(me().caught)).waitFor();
    await untilText(card, /Back in [123] s/);
    await eventually(() => hasPlayed(phone, CUES.caught));
    await assertTidy(phone, PHONE_SIZES);
    await edit({ paused: false });
    await untilText(phone.locator(".creature-meter"), /Alone|edge|middle/);
  });

  await t.step("every screen has the room's risk, and marks the bots", async () => {
    await reach("results");
    const { risk } = referee.roster.arena.game.results.at(-1);
    const wall = await openArena(desk, `${server.url}?view=projector`);
    for (const page of [phone, wall]) {
      await page.bringToFront();
      for (const [place, { caught }] of Object.entries(risk)) {
        const row = page.locator(".risk tr", { hasText: RegExp(`^${place}`, "i") });
        assert.equal(await textOf(row.getByRole("cell").nth(1)), String(caught));
      }
      await assertAccessible(page);
    }
    assert.equal(await wall.locator(".board .bot").count(), 5);
    await untilText(results, /You came \d.. of 6, with \d+ point|You earned no point/);
    await assertTidy(phone, PHONE_SIZES);
    await assertTidy(wall, [[1024, 768], [1280, 720]]);
    assert.deepEqual(wall.problems, []);
    await wall.close();

    const fold = await unfold(host, "Results");
    await fold.getByText(/^Survive, \d+ caught/).last().click();
    assert.equal(await fold.locator("details[open] .bot").count(), 5);
    const csv = new TextDecoder().decode(await downloaded(host, "Download CSV"));
    const [header, ...rows] = csv.trim().split(/\r?\n/).map((line) => line.split(","));
    assert.equal(rows.filter((row) => row[header.indexOf("bot")] === "true").length, 5);
  });

  await t.step("the host makes a player the predator", async () => {
    const field = (await unfold(host, "Game")).getByRole("spinbutton", {
      name: "Players who hunt",
    });
    await field.fill("1");
    await field.press("Enter");
    await untilTrue(() => referee.roster.arena.settings.hunters === 1);
    await reach("countdown");
    await phone.getByRole("heading", { name: "You are a hoik" }).waitFor();
    await phone.getByRole("meter", { name: "Size" }).waitFor();
    await reach("results");
    await untilText(results.getByRole("list", { name: "Predators by catches" }), /you/);
    await assertTidy(phone, PHONE_SIZES);
    assert.deepEqual([...phone.problems, ...host.problems], []);
  });
});
