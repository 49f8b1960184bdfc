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
  untilShowing,
  withParams,
} from "../support/browser.ts";
import { confirm, press, unfold } from "../support/host_page.ts";
import { call } from "../support/relay_cluster.ts";
import { startServer } from "../support/server.ts";

Deno.test("a moderator on a phone approves names, taps a piece to mute its owner, and is revoked", async () => {
  await using server = await startServer(withParams({ obstacles: 0 }));
  using players = new DisposableStack();
  const play = async (name) =>
    players.adopt(await connect(server.url, { role: "player", name }), (one) => one.close());
  await using browser = await launchBrowser();
  const host = await openArena(await newVisitor(browser), `${server.url}#host=${server.token}`);
  await (await unfold(host, "People")).getByLabel("Approve names first").check();
  const fold = await unfold(host, "Moderators");
  await fold.getByLabel("Who it is for").fill("Mo");
  await press(fold, "Make a link");
  const link = await host.getByLabel("Moderator's link").inputValue();
  await press(host.getByRole("dialog"), "Close");
  await editArena(server, { paused: true });

  const pupil = await openArena(await newVisitor(browser, PHONE), server.url);
  await pupil.evaluate(() => hoik.client.join({ name: "sh1thead" }));
  await pupil.getByRole("alert").getByText("That name cannot be shown here").waitFor();
  const [ana, ben, loud] = [await play("Analía"), await play("Ben"), await play("Loud")];
  const spot = { x: 400, y: 200 };
  await loud.place("obstacle", spot.x, spot.y);

  const visitor = await newVisitor(browser, PHONE);
  const addresses = [];
  visitor.on("request", (request) => addresses.push(request.url().split("#")[0]));
  const phone = await openArena(visitor, link);
  assert.equal(new URL(phone.url()).hash, "");
  await phone.getByRole("button", { name: "Approve Analía" }).waitFor();
  await assertAccessible(phone);
  await phone.getByRole("button", { name: "Approve Analía" }).tap();
  await eventually(() => ana.seat.name === "Analía");
  await press(phone, "Approve these 2…");
  await confirm(phone, "Approve");
  await eventually(() => ben.seat.name === "Ben" && loud.seat.name === "Loud");

  const tap = async (page) => {
    const { x, y } = await onScreen(page, spot);
    await page.touchscreen.tap(x, y);
  };
  await press(pupil, "Inspect");
  await tap(pupil);
  await pupil.locator(".owner").getByText("Loud").waitFor();
  assert.equal(await pupil.locator(".owner button").count(), 0);

  await phone.reload();
  await untilShowing(phone);
  await phone.getByLabel("Find a player").fill("sh1t");
  await phone.getByText("Seems obscene").waitFor();
  await tap(phone);
  await phone.locator(".owner").getByRole("button", { name: "Mute Loud" }).waitFor();
  await press(phone.locator(".owner"), "Mute Loud");
  await eventually(() => loud.seat.name !== "Loud");
  await phone.locator(".owner").getByText("Muted").waitFor();

  const { x, y } = await onScreen(host, spot);
  await press(host, "Inspect");
  await host.mouse.click(x, y);
  await press(host.locator(".owner"), `Kick ${loud.seat.name}`);
  await confirm(host, "Kick");
  await eventually(() => loud.seat === null);
  await phone.locator(".owner-card").waitFor({ state: "detached" });
  assert.deepEqual([...host.problems, ...pupil.problems, ...phone.problems], []);

  await press(await unfold(host, "Moderators"), "Revoke Mo");
  await confirm(host, "Revoke");
  await phone.getByText("This moderator's link does not work.").waitFor();
  assert.ok(addresses.length > 5 && !addresses.join().includes(link.split("=").at(-1)));
});

Deno.test("in a stadium a moderator pages, searches and taps among players whom the page lacks", async () => {
  await using server = await startServer({ args: ["--preset", "stadium", "--set", "prey=2000"] });
  using stack = new DisposableStack();
  const fans = await Promise.all(Array.from({ length: 90 }, async (_, at) => {
    const fan = await connect(server.url, { role: "player", name: `Fan ${at}` });
    fan.setStreaming(at === 77);
    return stack.adopt(fan, () => fan.close());
  }));
  const [sought, { x, y }] = [fans[77], fans[77].seat.home];
  const placed = await sought.place("obstacle", x, y);
  assert.equal(placed.type, "accepted");
  const { body: { token } } = await call(server, "POST", "api/arenas/main/moderators", {
    token: server.token,
  });
  await using browser = await launchBrowser();
  const link = `${server.url}?view=moderator#moderator=${token}`;
  const phone = await openArena(await newVisitor(browser, PHONE), link);
  assert.ok(await phone.evaluate(() => hoik.client.roster.players.size) < 10);
  await phone.getByText("40 of 90").waitFor();
  await press(phone, "Later");
  await press(phone, "Later");
  await phone.getByText("10 of 90").waitFor();
  await phone.getByLabel("Find a player").fill("fan 77");
  await eventually(async () => await phone.locator(".persons > li").count() === 1);

  const owner = phone.locator(".owner");
  await press(phone, "Top");
  await eventually(async () => await phone.locator(".persons > li").count() === 10);
  await phone.evaluate(({ x, y }) => hoik.renderer.camera.moveTo(x, y), { x, y });
  await until(phone, (id) => hoik.renderer.playback.pose.obstacles.rowOf(id) >= 0, placed.id);
  const at = await onScreen(phone, { x, y });
  await phone.touchscreen.tap(at.x, at.y);
  await owner.getByText("Fan 77").waitFor();
  await press(owner, "Mute Fan 77");
  await eventually(() => sought.roster.players.get(sought.seat.id).withheld === "muted");
  await eventually(() => !JSON.stringify(sought.ranking).includes("Fan 77"));
  assert.deepEqual(phone.problems, []);
});
