import assert from "node:assert/strict";
import { connect } from "../../client/connect.ts";
import { assertAccessible, editArena, keepShot, launchBrowser } from "../support/browser.ts";
import { newVisitor, openArena, PHONE, untilShowing } from "../support/browser.ts";
import { cupOf, holdBallot, QUICK_WORLD, score } from "../support/cups.ts";
import { assertTidy, PHONE_SIZES, textOf, untilText } from "../support/game_page.ts";
import { press, unfold } from "../support/host_page.ts";
import { call } from "../support/relay_cluster.ts";
import { startServer } from "../support/server.ts";

Deno.test("a host starts a cup, a phone and a keyboard vote, and the projector shows it", async () => {
  await using server = await startServer();
  await using browser = await launchBrowser();
  await using stack = new AsyncDisposableStack();
  const edit = (changes) => editArena(server, changes);
  const api = (method, path, body) =>
    call(server, method, `api/arenas/main${path}`, { token: server.token, body });
  const settings = { ...QUICK_WORLD.settings, mode: "stadium", roundSeconds: 12, held: true };
  await api("POST", "/reset", { ...QUICK_WORLD, settings });
  const players = [];
  for (const name of ["Ada", "Bartholomew the 2nd", "<b>Cy</b>"]) {
    players.push(
      stack.adopt(await connect(server.url, { role: "player", name }), (c) => c.close()),
    );
  }
  const [ada] = players;
  const tallied = (votes) => cupOf(ada, ({ ballot }) => `${ballot.votes}` === votes);

  const desk = await newVisitor(browser, { viewport: { width: 1280, height: 720 } });
  const host = await openArena(desk, `${server.url}#host=${server.token}`);
  await unfold(host, "Cup");
  await host.getByLabel("Rounds, exactly").fill("2");
  await press(host, "Start a cup");
  const { rounds } = await cupOf(ada);
  assert.equal(rounds, 2);
  await api("POST", "/round");
  await Promise.all(players.map(score));
  const ballot = await holdBallot(ada, edit);
  await edit({ settings: { speed: 1 } });

  await host.locator(".ballot").waitFor();
  await host.keyboard.press("2");
  await tallied("0,1,0");
  await host.locator('.ballot button[aria-disabled="false"]').first().press("Enter");
  await tallied("1,0,0");
  assert.match(await host.locator(".cup-news").textContent(), /^Vote for the next twist.* 3, /);
  await keepShot(host, "cup-desk");
  await assertAccessible(host);

  const visitor = await newVisitor(browser, PHONE);
  const phone = await openArena(visitor, server.url);
  const options = (page) => page.locator(".ballot button");
  await options(phone).nth(1).tap();
  await tallied("1,1,0");
  await phone.reload();
  await untilShowing(phone);
  await phone.locator('.ballot button:nth-child(2)[aria-pressed="true"]').waitFor();
  ada.vote(1);
  await tallied("1,2,0");
  assert.equal(await phone.evaluate(() => hoik.client.seat), null);
  await phone.evaluate((resume) => hoik.client.join({ resume }), players[2].seat.resume);
  await untilText(phone.locator(".phase-card .yours"), /^You are .* of 3 in the cup/);
  for (const size of PHONE_SIZES) {
    await phone.setViewportSize({ width: size[0], height: size[1] });
    await keepShot(phone, `cup-phone-${size[0]}`);
  }
  await assertTidy(phone, PHONE_SIZES);
  const second = await openArena(visitor, server.url);
  await options(second).nth(2).tap();
  await tallied("1,1,1");
  await options(second).nth(1).tap();
  await tallied("1,2,0");
  await second.close();
  await press(phone, "Play here");

  const href = await host.getByRole("link", { name: "Open the projector" }).getAttribute("href");
  const wall = await openArena(desk, new URL(href, server.url).href);
  await untilText(wall.locator(".ballot li").nth(1), /2 votes/);
  assert.equal(await options(wall).count(), 0);
  await untilText(wall.locator(".standings"), /Cup points/);
  await keepShot(wall, "cup-wall");
  await assertTidy(wall, [[1024, 768], [1280, 720]]);

  const onAir = await openArena(desk, `${server.url}?view=broadcast`);
  await untilText(onAir.locator(".ballot li").nth(1), /2 votes/);
  await keepShot(onAir, "cup-broadcast");
  await assertTidy(onAir, [[1280, 720]]);
  await onAir.close();

  await edit({ paused: false, settings: { speed: 4 } });
  await cupOf(ada, ({ ballot }) => ballot?.winner !== null);
  await edit({ paused: true });
  await untilText(wall.locator(".twist.winner"), new RegExp(ballot.options[1].title));
  await keepShot(wall, "cup-winner");
  await api("POST", "/round");
  await untilText(wall.locator(".countdown .twist-note"), new RegExp(ballot.options[1].title));
  await keepShot(wall, "cup-countdown");
  await edit({ paused: false });
  const { leaders } = await cupOf(ada, ({ phase }) => phase === "podium");
  await edit({ paused: true });

  await api("PATCH", `/players/${leaders[0].player}`, { name: "Renamed" });
  await untilText(wall.locator(".podium li").first(), /Renamed/);
  assert.equal(await wall.locator(".podium li").count(), 3);
  assert.match(await textOf(wall.locator(".cup-sides")), /Sun/);
  await wall.evaluate(() =>
    document.querySelector(".podium").getAnimations({ subtree: true }).forEach((a) => a.finish())
  );
  await keepShot(wall, "cup-podium");
  await assertAccessible(wall);
  await phone.locator(".changes .banner").waitFor({ state: "detached" });
  for (const [width, height] of PHONE_SIZES) {
    await phone.setViewportSize({ width, height });
    await keepShot(phone, `cup-phone-podium-${width}`);
  }
  await assertTidy(phone, PHONE_SIZES);
  await assertTidy(wall, [[1024, 768], [1280, 720]]);
  assert.deepEqual([host, phone, wall].flatMap(({ problems }) => problems), []);
});
