import assert from "node:assert/strict";
import { connect } from "../../client/connect.ts";
import {
  assertAccessible,
  editArena,
  eventually,
  launchBrowser,
  newVisitor,
  onScreen,
  openArena,
  PHONE,
  until,
  withParams,
} from "../support/browser.ts";
import { assertTidy, PHONE_SIZES, textOf, untilText } from "../support/game_page.ts";
import { EASY_PREY, reachPhase } from "../support/rounds.ts";
import { startServer } from "../support/server.ts";
import { until as untilTrue } from "../support/until.ts";

Deno.test("a game, as a phone and a projector show it", async (t) => {
  await using server = await startServer(
    withParams({ ...EASY_PREY, prey: 300, width: 700, height: 500, predators: 0, obstacles: 0 }),
  );
  await using browser = await launchBrowser(["--host-resolver-rules=MAP arena.test 127.0.0.1"]);
  await using bots = new DisposableStack();
  const bot = async (options) =>
    bots.adopt(await connect(server.url, { timeout: 45_000, ...options }), (c) => c.close());
  const referee = await bot();
  const game = () => referee.roster.arena.game;
  const set = (settings) => editArena(server, { settings });
  const reach = (phase) => reachPhase(phase, { referee, edit: (edit) => editArena(server, edit) });

  const calm = { reducedMotion: "reduce", deviceScaleFactor: 1 };
  const phone = await openArena(await newVisitor(browser, { ...PHONE, ...calm }), server.url);
  const tap = async (x, y) => {
    const at = await onScreen(phone, { x, y });
    await phone.touchscreen.tap(at.x, at.y);
  };
  const owning = (count) => until(phone, (n) => hoik.state.ownPieces.value.length === n, count);
  const me = () => phone.evaluate(() => hoik.state.me.value);
  const tools = () => phone.locator(".tools .name").allInnerTexts();
  const [own, news] = [phone.locator(".standing.own"), phone.locator(".announcer")];
  const results = phone.getByRole("region", { name: "Results" });

  await t.step("a closed door, locked placing and generated names are plain to see", async () => {
    await set({ doorClosed: true, generatedNames: true });
    await phone.getByText("closed the door to new players").waitFor();
    assert.equal(await phone.locator(".invitation").count(), 0);
    await set({ doorClosed: false, locked: true });
    await phone.getByText("The host has locked placing.").waitFor();
    await tap(350, 250);
    const { name } = await eventually(me);
    await owning(0);
    await phone.getByRole("button", { name: "Players and charts" }).tap();
    await phone.getByRole("region", { name: "You" }).getByText(name).waitFor();
    assert.equal(await phone.getByLabel("Your name").count(), 0);
    await phone.getByRole("button", { name: "Players and charts" }).tap();
    await set({ locked: false });
  });

  await t.step("a hunt counts down, spends energy, and ends in ranks", async () => {
    await bot({ role: "player" });
    await set({ mode: "hunt", roundSeconds: 8 });
    await reach("countdown");
    await phone.getByRole("region", { name: "Countdown" }).getByText(/well-fed hoik/).waitFor();
    await untilText(news, /Round 1 is about to start/);
    await assertTidy(phone, PHONE_SIZES);

    await reach("playing");
    await untilText(phone.locator(".clock"), /Round 1 0:0\d/);
    const { capacity, cost } = game().energy;
    const meter = phone.getByRole("meter", { name: "Energy" });
    const energy = async () => Number(await meter.getAttribute("aria-valuenow"));
    const affordable = Math.floor(capacity / cost.predator);
    for (let count = 1; count <= affordable; count++) {
      await tap(150 * count, 250);
      await eventually(async () => await energy() === capacity - count * cost.predator);
    }
    await tap(350, 100);
    await phone.getByRole("alert").getByText(/energy/).waitFor();
    const refusal = await phone.evaluate(() => hoik.client.place("predator", 350, 100));
    assert.equal(await textOf(phone.getByRole("alert")), refusal.message);
    await assertAccessible(phone);

    await reach("results");
    assert.ok(await energy() > capacity - affordable * cost.predator);
    const [{ score }] = game().results[0].places;
    await untilText(results, RegExp(`You win!.*1st of 2, with ${score} catch.*Next round in \\d`));
    await untilText(own, RegExp(`${score} 1st of 2`));
    await untilText(news, /You win/);
    await assertTidy(phone, PHONE_SIZES);
    await assertAccessible(phone);
  });

  await t.step("teams get their own tool, swap at half time, and one wins", async () => {
    await set({ mode: "teams", roundSeconds: 6 });
    await untilTrue(() => game().mode === "teams");
    let caught = 0;
    for (const half of [1, 2]) {
      await reach("playing");
      await untilText(phone.locator(".clock"), half === 1 ? /1st half 0:/ : /2nd half 0:/);
      const hunting = (await me()).team === game().match.hunters;
      assert.deepEqual(await tools(), [hunting ? "Hoik" : "Obstacle", "Inspect", "Remove"]);
      await untilText(own, hunting ? /hunter/ : /keeper/);
      await phone.getByRole("application").press(hunting ? "2" : "1");
      await tap(350, 250);
      await owning(1);
      const kind = await phone.evaluate(() => hoik.state.ownPieces.value[0].kind);
      assert.equal(kind, hunting ? "predator" : "obstacle");
      await reach("results");
      caught += game().results.at(-1).caught;
      if (half === 2) break;
      await untilText(results, /Half time.*Teams swap in \d/);
      const headers = { Authorization: `Bearer ${server.token}` };
      const skip = await fetch(`${server.url}api/arenas/main/round`, { method: "POST", headers });
      assert.ok(skip.ok, await skip.text());
    }
    const team = ["Sun", "Moon"][(await me()).team];
    await untilText(results, RegExp(`Team ${team} wins!`));
    await untilText(phone.locator(".match-bar"), RegExp(`${team} ${caught} `));
    await assertTidy(phone, PHONE_SIZES);
    await assertAccessible(phone);
    assert.deepEqual(phone.problems, []);
  });

  await t.step("the projector lists thirty players and the way in, and takes no seat", async () => {
    await set({ mode: "hunt" });
    // It opens in a tab that holds a player's seat and the host's token.
    const link = server.url.replace("127.0.0.1", "arena.test");
    await phone.close();
    const wall = await openArena(await newVisitor(browser, calm), link);
    await wall.getByRole("button", { name: "Join in" }).click();
    await until(wall, () => hoik.client.seat !== null);
    await wall.goto(`${link}?view=projector#host=${server.token}`);
    const rest = Array.from({ length: 30 - referee.roster.players.size });
    await Promise.all(rest.map(async () => (await bot({ role: "player" })).setStreaming(false)));

    const lines = wall.getByRole("list", { name: "Players by" }).getByRole("listitem");
    await eventually(async () => await lines.count() === 30);
    const marks = await wall.locator(".board .mark").evaluateAll((marks) =>
      marks.map((mark) => mark.textContent + mark.style.color)
    );
    assert.equal(new Set(marks).size, 30);
    await wall.getByRole("img", { name: `QR code for ${link}`, exact: true }).waitFor();
    assert.equal(await textOf(wall.locator(".address")), `Join at arena.test:${server.port}`);
    await wall.getByRole("timer").first().waitFor();
    await wall.mouse.click(200, 200);
    assert.equal(await wall.evaluate(() => hoik.client.seat), null);
    assert.ok(!(wall.url() + await wall.content()).includes(server.token));

    await assertTidy(wall, [[1024, 768], [1280, 720]]);
    const { size, cut } = await wall.locator(".board bdi").evaluateAll((names) => ({
      size: parseFloat(getComputedStyle(names[0]).fontSize),
      cut: names.filter((name) => name.scrollWidth > name.clientWidth).length,
    }));
    assert.ok(size > 720 / 40 && cut === 0, `${cut} names are cut, at ${size} px`);
    await assertAccessible(wall);
    assert.deepEqual(wall.problems, []);
  });
});
