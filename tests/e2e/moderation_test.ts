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
  untilShowing,
  withParams,
} from "../support/browser.ts";
import { confirm, press, unfold } from "../support/host_page.ts";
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
