import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { openHostPage, REQUEST } from "../../server/cli/host_page.ts";
import { MODELS } from "../../shared/models/registry.ts";
import SESSION from "../fixtures/host_session_1.json" with { type: "json" };
import {
  assertAccessible,
  eventually,
  launchBrowser,
  newVisitor,
  openArena,
  openTab,
  PHONE,
  until,
  untilShowing,
} from "../support/browser.ts";
import { confirm, press, unfold } from "../support/host_page.ts";
import { call, localServer } from "../support/local_server.ts";
import { tempFolder } from "../support/server.ts";

const hostLink = ({ url, token }) => `${url}#host=${token}`;
const asHost = (page) => page.getByRole("region", { name: "Host" }).waitFor();
/** A page that has no token makes no request that could change this. */
const hostless = async (page) => {
  const sent = page.waitForRequest("**/api/arenas/main");
  await page.reload();
  return (await sent).headers().authorization === undefined;
};

Deno.test("the host lets phones join, sees the first, and stops", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  await using server = await localServer({ networkHosts: () => ["127.0.0.2"] });
  await using browser = await launchBrowser();
  const laptop = await newVisitor(browser, { viewport: { width: 1024, height: 768 } });
  const host = await openArena(laptop, hostLink(server));
  const projector = await openArena(laptop, `${server.url}?view=projector`);
  await projector.getByText("Only this computer can open the arena.").waitFor();
  await press(host, "Let phones join");
  await host.getByRole("dialog").getByText("Anyone on a network").waitFor();
  await confirm(host, "Let them join");
  await host.getByText("Waiting for the first phone").waitFor();
  await host.getByText("If no phone gets through").click();
  await host.getByText("firewall").waitFor();
  await assertAccessible(host);
  const address = `127.0.0.2:${server.port}`;
  await projector.getByText(address).waitFor();

  const phone = await openArena(await newVisitor(browser, PHONE), `http://${address}/`);
  await host.getByText("has got through").waitFor();
  await press(host, "Stop sharing");
  await confirm(host, "Stop");
  await phone.getByText("Connection lost").waitFor();
  await projector.getByText("Only this computer can open the arena.").waitFor();
  assert.deepEqual([host.problems, projector.problems], [[], []]);
});

Deno.test("the host stays the host in new tabs, until they sign out or close the browser", async (t) => {
  await using server = await localServer();
  await server.patch({ passcode: "otter" });
  await using browser = await launchBrowser();
  const laptop = await newVisitor(browser);
  // By the file that `serve` gives to a browser.
  using folder = tempFolder();
  const request = `${folder.path}/request`;
  Deno.env.set(REQUEST, request);
  openHostPage(hostLink(server), folder.path);
  Deno.env.delete(REQUEST);
  const first = await openTab(laptop, pathToFileURL(Deno.readTextFileSync(request).trim()).href);
  await asHost(first);
  const second = await openArena(laptop, server.url);

  await t.step(
    "a new tab is the host, a projector shows no controls, and a wrong link does no harm",
    async () => {
      await asHost(second);
      await using projector = await openArena(laptop, `${server.url}?view=projector`);
      assert.equal(await projector.getByText(/Sign out|Pause/).count(), 0);
      await using lobby = await openTab(laptop, `${server.url}lobby#host=wrong`);
      await lobby.getByText("You are the host").waitFor();
      assert.equal(await hostless(first), false);
    },
  );

  await t.step("storage alone, or half a day later, opens nothing", async () => {
    const { cookies, origins } = await laptop.storageState();
    assert.ok(!JSON.stringify([cookies, origins]).includes(server.token));
    assert.ok(cookies.every(({ expires }) => expires === -1));
    const restored = async (storageState, hours) => {
      await using context = await newVisitor(browser, { storageState });
      await context.clock.setFixedTime(Date.now() + hours * 3600_000);
      return !await hostless(await openTab(context, server.url));
    };
    assert.equal(await restored({ cookies, origins }, 11), true);
    assert.equal(await restored({ cookies, origins }, 13), false);
    assert.equal(await restored({ cookies: [], origins }, 0), false);
  });

  await t.step("a session of version 1 still opens", async () => {
    const cookie = { name: `hoik_mask_${server.port}`, value: SESSION.mask, url: server.url };
    const localStorage = [{ name: "hoik:/:host", value: JSON.stringify(SESSION.stored) }];
    const origins = [{ origin: new URL(server.url).origin, localStorage }];
    await using context = await newVisitor(browser, { storageState: { cookies: [], origins } });
    await context.addCookies([cookie]);
    await asHost(await openTab(context, server.url));
  });

  await t.step("a replaced link reaches the other tabs", async () => {
    await unfold(first, "This arena");
    await press(first, "Replace the host link");
    await confirm(first, "Replace");
    const link = await first.getByLabel("Host link", { exact: true }).inputValue();
    server.token = link.split("#host=")[1];
    await press(first.getByRole("dialog"), "Close");
    await eventually(async () => {
      await second.evaluate(() => hoik.host.edit({ paused: true }));
      return (await call(server, "GET", "api/arenas/main")).body.paused;
    });
  });

  await t.step("signing out reaches every tab, and the passes go too", async () => {
    await press(first, "Sign out");
    await confirm(first, "Sign out");
    for (const page of [first, second, await openTab(laptop, server.url)]) {
      await page.getByRole("textbox", { name: "Passcode", exact: true }).waitFor();
    }
    await asHost(await openArena(laptop, hostLink(server)));
  });
});

Deno.test("a phone is told once what the host changed, and charts the catches in any model", async () => {
  await using server = await localServer({ model: "confusion" });
  await using browser = await launchBrowser();
  const host = await openArena(await newVisitor(browser), hostLink(server));
  const phone = await openArena(await newVisitor(browser, PHONE), server.url);
  assert.doesNotMatch(await phone.locator("body").innerText(), /\d ms/);
  await phone.evaluate(() => {
    const region = document.querySelector(".changes[role=status]");
    globalThis.told = [];
    new MutationObserver(() => region.textContent && told.push(region.textContent))
      .observe(region, { childList: true, characterData: true, subtree: true });
  });
  const fold = await unfold(host, "Parameters");
  assert.equal(await fold.locator(".slider").count(), 5);
  await fold.getByRole("slider", { name: "Stay together" }).evaluate(async (slider) => {
    for (let notch = 50; notch >= 0; notch--) {
      slider.value = notch;
      slider.dispatchEvent(new Event("input"));
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  });
  await phone.getByText("down to 0.").waitFor();
  assert.deepEqual(await phone.evaluate(() => told), [
    "The host turned “Stay together” down to 0.",
  ]);
  assert.equal(await host.getByText("The host turned").count(), 0);

  await server.patch({ settings: { obstacles: 0 } });
  await phone.getByRole("button", { name: "Obstacle" }).waitFor({ state: "detached" });
  await server.patch({ settings: { mode: "survive" } });
  await phone.getByText("The host changed the game to Survive.").waitFor();
  assert.equal(await host.getByRole("button", { name: "Clear pieces" }).count(), 0);
  await host.close();

  await press(phone, "Players and charts");
  assert.doesNotMatch(await phone.locator("body").innerText(), /Seed|\d ms/);
  await phone.getByText("Technical details").click();
  await phone.getByText(/Seed \d/).waitFor();
  await phone.getByText(/takes \d+ ms/).waitFor();

  await server.patch({ settings: { mode: "sandbox" } });
  for (const { info: { id, title } } of MODELS) {
    await call(server, "POST", "api/arenas/main/reset", { model: id, seed: 1 });
    await phone.getByText(`changed the model to “${title}”`).waitFor();
    const count = id === "hoik" ? /Caught in 10 s [1-9]/ : /Caught in 10 s \d/;
    await phone.locator("figure", { hasText: count }).locator("canvas").waitFor();
  }
});

/** Fails if anything that can be tapped is under 44 px either way, or off the screen's side. */
async function assertTargets(page, where) {
  const { count, faults } = await page.evaluate((screen) => {
    const targets = [
      ...document.querySelectorAll("a[href], button, input, select, textarea, summary"),
    ]
      .map((each) => /checkbox|radio/.test(each.type) ? each.closest("label") ?? each : each)
      .filter((each) => each.checkVisibility());
    const faults = targets.flatMap((each) => {
      const { width, height, left, right } = each.getBoundingClientRect();
      const fits = Math.min(width, height) > 43.9 && left >= 0 && right <= screen.width;
      return fits ? [] : [`${width} by ${height} at ${left}: ${each.outerHTML.slice(0, 120)}`];
    });
    return { count: targets.length, faults };
  }, page.viewportSize());
  assert.ok(count > 3, where);
  assert.deepEqual(faults, [], where);
}

Deno.test("on a phone, every target of a player's and a host's is at least 44 px", async () => {
  await using server = await localServer({ model: "escape", networkHosts: () => [] });
  await call(server, "POST", "api/arenas/main/step");
  await call(server, "POST", "api/arenas/main/recordings", {});
  await server.patch({ paused: false });
  await using browser = await launchBrowser();
  const options = { ...PHONE, deviceScaleFactor: 1, reducedMotion: "reduce" };
  const player = await openArena(await newVisitor(browser, options), server.url);
  await player.evaluate(() => (hoik.client.join(), hoik.client.place("obstacle", 70, 70)));
  await until(player, () => hoik.state.ownPieces.value.length === 1);
  await player.locator(".rewind button").first().click();
  await player.locator(".rewind.open").waitFor();
  await assertTargets(player, "rewinding");
  await player.reload();
  await untilShowing(player);
  await press(player, "Steer");
  await assertTargets(player, "the arena");
  for (const name of ["Share", "How to play"]) {
    await press(player, name);
    await assertTargets(player, name);
    await press(player, "Close");
  }
  await press(player, "Players and charts");
  await player.evaluate(() =>
    hoik.selection.select({ kind: "prey", id: hoik.client.scene.prey.id[0] })
  );
  await assertTargets(player, "the panel");

  const host = await openArena(await newVisitor(browser, options), hostLink(server));
  await host.getByRole("button", { name: "Host", exact: true }).waitFor();
  await assertTargets(host, "the host's arena");
  await press(host, "Host");
  await host.getByText("Let phones join").waitFor();
  for (const title of await host.locator(".fold > summary b").allTextContents()) {
    const fold = await unfold(host, title);
    await fold.locator(".stack > *").first().waitFor({ state: "attached" });
    if (title === "Parameters") {
      await host.getByText(/more parameters/).click();
      await host.getByText("With a restart").waitFor();
    }
    await assertTargets(host, title);
  }
  await press(await unfold(host, "This arena"), "New arena");
  await assertTargets(host, "a new arena");
  await host.goto(`${server.url}lobby`);
  await host.getByText("You are the host").waitFor();
  await host.locator(".recordings li").first().waitFor();
  await assertTargets(host, "the lobby");

  await player.reload();
  await untilShowing(player);
  for (const mode of ["hunt", "teams", "chase", "survive"]) {
    await server.patch({ settings: { mode } });
    await until(player, (mode) => hoik.state.arena.value.game?.mode === mode, mode);
    await assertTargets(player, mode);
  }
  await player.setViewportSize({ width: 320, height: 568 });
  await server.patch({ settings: { mode: "sandbox" } });
  await player.getByRole("button", { name: "Obstacle" }).waitFor();
  await assertTargets(player, "a narrow phone");
});
