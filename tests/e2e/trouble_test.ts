import assert from "node:assert/strict";
import { ArenaClient } from "../../client/net/client.ts";
import {
  drawn,
  eventually,
  launchBrowser,
  newVisitor,
  openArena,
  openTab,
  serverState,
  until,
  untilShowing,
  withParams,
} from "../support/browser.ts";
import { startServer } from "../support/server.ts";

const seatOf = (page) => until(page, () => hoik.client.seat);

Deno.test("the page reports a restarted server and rejoins under the same name", async () => {
  await using first = await startServer();
  await using browser = await launchBrowser();
  const page = await openArena(await newVisitor(browser), first.url);
  await page.getByRole("button", { name: "Join in" }).click();
  await page.getByLabel("Your name").fill("Ada");
  await page.keyboard.press("Enter");
  await until(page, () => hoik.client.seat.name === "Ada");

  await first.stop("SIGKILL");
  await page.getByText("Connection lost. Reconnecting").waitFor();
  await page.mouse.click(300, 300);
  await page.getByRole("alert").getByText("You are not connected").waitFor();

  await using second = await startServer({
    port: first.port,
    ...withParams({ prey: 7, obstacles: 0 }),
  });
  await page.getByText("Reconnecting").waitFor({ state: "detached" });
  await until(page, () => hoik.renderer.playback.pose.prey.count === 7);
  await page.getByRole("listitem").getByText("Ada").waitFor();
  await page.getByRole("button", { name: "Obstacle", exact: true }).click();
  await page.mouse.click(300, 300);
  await eventually(async () => (await serverState(second)).obstacles.length === 1);
});

Deno.test("a reloaded or reopened tab is the same player, with their pieces", async () => {
  await using server = await startServer(withParams({ obstacles: 0 }));
  await using browser = await launchBrowser();
  const visitor = await newVisitor(browser);
  const first = await openArena(visitor, server.url);
  await first.getByRole("button", { name: "Obstacle", exact: true }).click();
  await first.mouse.click(300, 300);
  const { id, name, resume } = await seatOf(first);
  await until(first, () => hoik.state.ownPieces.value.length === 1);
  await first.reload();
  await untilShowing(first);
  assert.equal((await seatOf(first)).id, id);

  await first.close({ runBeforeUnload: true });
  const second = await openArena(visitor, server.url);
  assert.equal(await second.getByLabel("Your name").inputValue(), name);
  await second.getByRole("button", { name: /^Remove your obstacle/ }).waitFor();

  const usurper = new ArenaClient(server.url, { role: "player", resume });
  try {
    await second.getByText("You are watching.").waitFor();
    await second.reload();
    await untilShowing(second);
    assert.equal((await seatOf(second)).id, id);
  } finally {
    usurper.close();
  }
});

Deno.test("a hidden tab is sent no frames, and comes back to the present", async () => {
  await using server = await startServer();
  await using browser = await launchBrowser();
  const page = await openArena(await newVisitor(browser), server.url);
  // Headless Chromium never hides a tab, so the page is only told that it is hidden.
  const setHidden = (value) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);

  await setHidden(true);
  const away = await eventually(async () => {
    const { tick } = await serverState(server);
    return tick - await page.evaluate(() => hoik.client.scene.tick) > 150 && tick;
  });
  await page.evaluate(() => {
    globalThis.received = [];
    hoik.client.on("frame", ({ tick }) => received.push(tick));
  });
  await setHidden(false);
  await until(page, (away) => hoik.renderer.playback.pose.tick >= away, away);
  assert.ok(
    await page.evaluate(() => received[0]) > away - 60,
    "the missed ticks are not replayed",
  );
});

Deno.test("a page of another protocol version is told to reload, and one for no arena is told so", async () => {
  await using server = await startServer();
  await using browser = await launchBrowser();
  const visitor = await newVisitor(browser);
  const lost = await openTab(visitor, `${server.url}?arena=nowhere`);
  await lost.getByText("There is no arena called “nowhere”").waitFor();
  await lost.getByRole("link", { name: "Go to the main arena" }).click();
  await lost.waitForURL(server.url);
  await untilShowing(lost);
  await lost.close();

  await visitor.addInitScript(() => {
    if (sessionStorage.aged) return;
    sessionStorage.aged = true;
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (bytes) {
      const key = String.fromCharCode(...bytes).indexOf("version");
      send.call(this, key < 0 ? bytes : Uint8Array.from(bytes).with(key + "version".length, 99));
    };
  });
  const old = await openTab(visitor, server.url);
  await old.getByText("The server runs another version.").waitFor();
  await Promise.all([
    old.waitForEvent("load"),
    old.getByRole("button", { name: "Reload" }).click(),
  ]);
  await untilShowing(old);
});

Deno.test("names in any script, and markup, show as text and break no layout", async () => {
  await using server = await startServer(withParams({ obstacles: 0 }));
  await using browser = await launchBrowser();
  const visitor = await newVisitor(browser);
  await visitor.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(globalThis, name, {
        get() {
          throw new DOMException("Storage is barred.", "SecurityError");
        },
      });
    }
  });
  const page = await openArena(visitor, server.url);
  const names = ["<img src=x onerror=a()>", "مرحبا بالعالم", "👩‍👩‍👧 小鳥", "﷽".repeat(24)];
  const players = names.map((name) => new ArenaClient(server.url, { role: "player", name }));
  try {
    for (const [index, player] of players.entries()) {
      const kind = index % 2 === 0 ? "obstacle" : "predator";
      assert.equal((await player.place(kind, 300 + 200 * index, 500)).type, "accepted");
    }
    const list = page.getByRole("list", { name: "Players by" });
    await list.locator("bdi").nth(names.length - 1).waitFor();
    assert.deepEqual((await list.locator("bdi").allTextContents()).sort(), names.toSorted());
    assert.equal(await list.locator("img").count(), 0);
    assert.ok(await list.evaluate((element) => element.scrollWidth <= element.clientWidth));
    await drawn(page);
    assert.deepEqual(page.problems, []);
  } finally {
    for (const player of players) player.close();
  }
});

Deno.test("a page learns that its arena went while it could not reach the server", async () => {
  await using first = await startServer();
  await using browser = await launchBrowser();
  const headers = { Authorization: `Bearer ${first.token}` };
  await fetch(`${first.url}api/arenas`, { method: "POST", headers, body: '{"id":"brief"}' })
    .then((response) => response.json());
  const page = await openArena(await newVisitor(browser), `${first.url}brief`);
  await Promise.all([page.waitForEvent("requestfailed"), first.stop("SIGKILL")]);
  await using _second = await startServer({ port: first.port });
  await page.getByText("This arena has been closed.").waitFor();
});

Deno.test("the page opens in a browser whose language is no language tag", async () => {
  await using server = await startServer();
  await using browser = await launchBrowser();
  for (const language of ["C", "en-US@posix", ""]) {
    await using visitor = await newVisitor(browser);
    await visitor.addInitScript(
      (value) => Object.defineProperty(Navigator.prototype, "language", { value }),
      language,
    );
    const page = await openTab(visitor, server.url);
    assert.deepEqual(page.problems, [], language);
    await untilShowing(page);
  }
});
