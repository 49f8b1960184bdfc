import assert from "node:assert/strict";
import {
  editArena,
  eventually,
  launchBrowser,
  newVisitor,
  openArena,
  PHONE,
  until,
  withParams,
} from "../support/browser.ts";
import { enterPasscode, press } from "../support/host_page.ts";
import { call, localServer } from "../support/local_server.ts";
import { faultyProxy } from "../support/proxy.ts";
import { startServer } from "../support/server.ts";

const seatOf = (page) => until(page, () => globalThis.hoik?.client.seat);
const says = (page, text) => page.getByText(text).first().waitFor();

Deno.test("a phone is one player, and its pages are told what happens", async (t) => {
  await using server = await startServer(withParams({ obstacles: 0, prey: 10 }));
  using proxy = await faultyProxy(server);
  // A name that is not localhost makes the page an insecure context, as it is on a LAN.
  await using browser = await launchBrowser(["--host-resolver-rules=MAP arena.test 127.0.0.1"]);
  const url = proxy.url.replace("127.0.0.1", "arena.test");
  const phone = await newVisitor(browser, { ...PHONE, deviceScaleFactor: 1 });
  // A tab that is killed runs no handler.
  await phone.addInitScript(() => {
    addEventListener("pagehide", (event) => event.stopImmediatePropagation(), true);
    addEventListener("storage", (event) => globalThis.frozen && event.stopImmediatePropagation());
  });
  const host = async (method, path, body) => {
    const reply = await call(server, method, `api/arenas/main/${path}`, body);
    assert.equal(reply.status, 200);
    return reply.body;
  };
  const players = async () => (await host("GET", "players")).players;
  const goOffline = async () => {
    proxy.target = { port: 0 };
    proxy.cut();
    await says(page, "Connection lost.");
  };
  const goOnline = async () => {
    proxy.target = server;
    await until(page, () => (hoik.client.retryNow(), hoik.client.status === "live"));
  };
  const rename = async (name) => {
    await page.evaluate(() => hoik.panelOpen.value = true);
    await page.getByLabel("Your name").fill(name);
    await page.keyboard.press("Enter");
  };
  const field = () => page.getByLabel("Your name").inputValue();

  let page = await openArena(phone, url);
  await page.touchscreen.tap(180, 300);
  const { id } = await seatOf(page);

  await t.step("a killed tab returns as the same player, behind a closed door", async () => {
    await editArena(server, { settings: { doorClosed: true } });
    await page.close();
    page = await openArena(phone, url);
    assert.equal((await seatOf(page)).id, id);
  });

  await t.step("a new tab takes the seat, and the old one can take it back", async () => {
    const newer = await openArena(phone, url);
    assert.equal((await seatOf(newer)).id, id);
    await says(page, "moved to another tab");
    await page.getByRole("button", { name: "Play here" }).tap();
    assert.equal((await seatOf(page)).id, id);
    await says(newer, "moved to another tab");
    await newer.close();
    await editArena(server, { settings: { doorClosed: false } });
  });

  await t.step("a tab that slept through the move does not take the seat on waking", async () => {
    const sleeper = page;
    await sleeper.evaluate(() => {
      // As if frozen: it hears nothing of storage, and says nothing to the server.
      globalThis.frozen = true;
      const { send } = WebSocket.prototype;
      let socket;
      WebSocket.prototype.send = function () {
        socket = this;
      };
      globalThis.redialled = () => socket?.readyState === WebSocket.OPEN;
      globalThis.wake = () => {
        WebSocket.prototype.send = send;
        socket?.close();
      };
    });
    proxy.cut();
    await says(sleeper, "Connection lost.");
    // A socket that opened after the move would tell it of that, as it should.
    await until(sleeper, () => redialled());
    page = await openArena(phone, url);
    await seatOf(page);
    assert.equal(await sleeper.evaluate(() => hoik.client.seat?.id), id);
    await sleeper.evaluate(() => wake());
    await says(sleeper, "moved to another tab");
    await until(sleeper, () => hoik.client.status === "live" && hoik.client.seat === null);
    assert.equal(await page.evaluate(() => hoik.client.seat?.id), id);
    await sleeper.close();
  });

  await t.step("a rename in a drop is sent on return, also by the next tab", async () => {
    await goOffline();
    await rename("Ada");
    await says(page, "will be sent when the connection is back");
    await goOnline();
    await eventually(async () => (await players())[0].name === "Ada");
    await goOffline();
    await rename("Grace");
    await page.close();
    proxy.target = server;
    page = await openArena(phone, url);
    await eventually(async () => (await players())[0].name === "Grace");
  });

  await t.step("a refused name leaves the field", async () => {
    await host("PATCH", `players/${id}`, { name: "Wren" });
    await until(page, () => hoik.client.seat.name === "Wren");
    await rename("Rude");
    await until(page, () => hoik.state.notice.value !== null);
    await eventually(async () => await field() === "Wren");
    await page.evaluate(() => hoik.panelOpen.value = false);
  });

  await t.step("a place is said to be kept only until it may have expired", async () => {
    await goOffline();
    await says(page, "Your place is kept.");
    await page.evaluate(() => {
      const { now } = Date;
      Date.now = () => now() + 301_000;
    });
    await page.getByRole("button", { name: "Try now" }).tap();
    await page.getByText("Your place is kept.").waitFor({ state: "detached" });
    await says(page, "Connection lost.");
    await goOnline();
  });

  await t.step("a reset and a kick are no lost connection, and a title arrives", async () => {
    await page.evaluate(() => {
      globalThis.alarmed = false;
      const look = () => alarmed ||= /Connection lost|Offline/.test(document.body.textContent);
      const changes = { subtree: true, childList: true, characterData: true };
      new MutationObserver(look).observe(document.body, changes);
    });
    await host("POST", "reset", { model: "vicsek", params: {} });
    await says(page, "The host has restarted the arena.");
    await until(page, () => hoik.state.model.value?.id === "vicsek");
    await editArena(server, { title: "Pond" });
    await page.getByRole("heading", { name: "Pond" }).waitFor({ state: "attached" });
    await eventually(async () => await page.title() === "Pond · Hoik Arena");
    await host("POST", `players/${id}/kick`);
    await until(page, () => hoik.client.seat === null && hoik.client.status === "live");
    assert.equal(await page.evaluate(() => alarmed), false);
  });

  await t.step("a ban holds in a tab that was open, and in a new one, until a pardon", async () => {
    const other = await openArena(phone, url);
    assert.equal(await other.evaluate(() => hoik.client.seat), null, "a kick outlasts the tab");
    await press(page, "Join again");
    const banned = (await seatOf(page)).id;
    await host("POST", `players/${banned}/ban`);
    await says(page, "has banned you");
    await press(other, "Play here");
    await says(other, "has banned you");
    await Promise.all([page.close(), other.close()]);
    page = await openArena(phone, url);
    await says(page, "has banned you");
    assert.deepEqual((await players()).filter(({ online }) => online), []);
    await host("DELETE", `bans/${banned}`);
    await says(page, "The host has lifted your ban.");
    await seatOf(page);
  });

  await t.step("a first passcode is new, and a second has changed", async () => {
    const before = await seatOf(page);
    await editArena(server, { passcode: "heron" });
    await says(page, "This arena has a passcode");
    await enterPasscode(page, "heron");
    assert.equal((await seatOf(page)).id, before.id);
    await editArena(server, { passcode: "egret" });
    await says(page, "The passcode has changed");
  });
});

Deno.test("a browser whose seat has expired is still that player, or still banned", async () => {
  await using server = await localServer({ params: { prey: 10 }, limits: { expiry: 6 } });
  await using browser = await launchBrowser();
  const visitor = await newVisitor(browser);
  const players = "api/arenas/main/players";
  const leave = async (page) => {
    await page.close();
    await eventually(async () => (await server.get(players)).players.length === 0);
  };
  const first = await openArena(visitor, server.url);
  await first.mouse.click(300, 300);
  await until(first, () => hoik.state.ownPieces.value.length === 1);
  const { id, name } = await seatOf(first);
  await leave(first);

  await server.patch({ settings: { doorClosed: true } });
  const second = await openArena(visitor, server.url);
  const back = await seatOf(second);
  assert.deepEqual([back.id, back.name], [id, name]);
  await server.patch({ settings: { doorClosed: false } });
  await leave(second);

  assert.equal((await call(server, "POST", `${players}/${id}/ban`)).status, 200);
  await says(await openArena(visitor, server.url), "has banned you");
});
