import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readScenario } from "../../shared/scenario/read.ts";
import {
  assertAccessible,
  eventually,
  launchBrowser,
  newVisitor,
  openTab,
  PHONE,
  until,
  untilShowing,
  withParams,
} from "../support/browser.ts";
import {
  chooseFile,
  confirm,
  downloaded,
  enterPasscode,
  press,
  unfold,
} from "../support/host_page.ts";
import { startServer } from "../support/server.ts";

const TITLE = "<b>Period 3</b>";

Deno.test("a host runs a lesson from the lobby and the panel", async (t) => {
  await using server = await startServer(withParams({ prey: 20 }));
  await using browser = await launchBrowser([], { webgl: false });
  const api = (path, token = server.token, init = {}) =>
    fetch(`${server.url}api/${path}`, { headers: { Authorization: `Bearer ${token}` }, ...init });
  const read = async (path) => await (await api(path)).json();
  const visit = async (options, path) => {
    const visitor = await newVisitor(browser, { ...options, reducedMotion: "reduce" });
    // Drawing in software is most of the cost, and is not what is tested here.
    await visitor.addInitScript(() => {
      globalThis.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 400);
      // The real one would take a timer's id for that of a frame which Playwright is waiting for.
      globalThis.cancelAnimationFrame = (id) => clearTimeout(id);
    });
    return await openTab(visitor, server.url + path);
  };
  const host = await visit({}, `lobby#host=${server.token}`);
  const guest = await visit({ ...PHONE, deviceScaleFactor: 1 }, "lobby");
  let id;
  const arena = () => read(`arenas/${id}`);
  const seat = () => until(guest, () => globalThis.hoik?.client.seat);
  const says = (page, text) => page.getByText(text).first().waitFor();

  await t.step("the lobby sketches a sleeping arena, and only the host can change it", async () => {
    await says(guest, "Asleep");
    const dots = await guest.locator(".thumbnail .prey").getAttribute("d");
    assert.equal(dots.match(/M/g).length, 20);
    assert.equal((await read("arenas/main")).asleep, true);
    assert.equal(await guest.getByRole("button", { name: /New arena|Delete/ }).count(), 0);
    await assertAccessible(guest);
  });

  await t.step("the host creates a classroom behind a passcode", async () => {
    await press(host, "New arena");
    assert.equal(host.url(), `${server.url}lobby`);
    await host.getByLabel("Title").fill(TITLE);
    await host.getByRole("radio", { name: /^Passcode/ }).check();
    await host.getByLabel("Choose a passcode").fill("grüne eule");
    await assertAccessible(host);
    await press(host, "Create and open");
    await host.getByRole("heading", { name: TITLE }).waitFor();
    id = host.url().slice(server.url.length);
    const { visibility, settings } = await arena();
    assert.deepEqual([visibility, settings.generatedNames], ["passcode", true]);
  });

  await t.step("a guest types the code and the passcode, once", async () => {
    await guest.getByLabel("Have a code?").fill("no such thing");
    await press(guest, "Go");
    await says(guest, "No arena has the code");
    await guest.getByLabel("Have a code?").fill([...id.toUpperCase()].join(" "));
    await press(guest, "Go");
    await guest.getByLabel("Passcode").fill("blaue eule");
    await press(guest, "Enter");
    await says(guest, "That is not the passcode");
    await assertAccessible(guest);
    await enterPasscode(guest, "grüne eule");
    await untilShowing(guest);
    assert.equal(guest.url(), server.url + id);
    await guest.evaluate(() => hoik.client.join());
    const before = await seat();
    await guest.reload();
    assert.equal((await seat()).id, before.id);
  });

  await t.step("another model comes under the same player, once the past is saved", async () => {
    const before = await seat();
    const fold = await unfold(host, "Model");
    await fold.getByLabel("Model").selectOption("fish");
    await press(fold, "Switch to this");
    await host.getByLabel("Name of the recording").fill("Before the fish");
    await confirm(host, "Save a recording");
    await says(host, /Saved “.Before the fish.”/);
    await assertAccessible(host);
    await confirm(host, "Switch");
    const [kept] = await read("recordings");
    assert.deepEqual([kept.model, kept.visibility], ["hoik", "passcode"]);
    await api(`recordings/${kept.id}`, server.token, { method: "DELETE" });
    await guest.getByRole("button", { name: "Shark", exact: true }).waitFor();
    assert.equal((await seat()).id, before.id);
  });

  await t.step("pause, step, speed, caps, the lock and the game", async () => {
    await press(host, "Pause");
    const { tick } = await eventually(async () => (await arena()).paused && arena());
    await press(host, "Step");
    await eventually(async () => (await arena()).tick > tick);
    await press(host, "Slower");
    await says(guest, "speed to 0.5×");
    await press(host, "Faster");
    await guest.evaluate(() => hoik.client.place("predator", 40, 40));
    await until(guest, () => hoik.state.ownPieces.value.length === 1);
    await press(host, "Clear pieces");
    await until(guest, () => hoik.state.ownPieces.value.length === 0);
    await press(host, "Lock placing");
    await unfold(host, "Caps");
    await host.getByLabel("Wait between placements, exactly").fill("2");
    await host.keyboard.press("Enter");
    await unfold(host, "Game");
    await host.getByRole("radio", { name: /^Hunt Timed/ }).check();
    await press(host, "Start a round");
    await until(guest, () => !hoik.state.arena.value.paused && hoik.state.arena.value.game.until);
    const { settings } = await arena();
    assert.deepEqual(settings, {
      ...settings,
      speed: 1,
      locked: true,
      cooldown: 120,
      mode: "hunt",
    });
  });

  await t.step("a value that is not live waits for a restart", async () => {
    await unfold(host, "Parameters");
    await host.getByText(/more parameters/).click();
    await host.getByLabel("Width, exactly", { exact: true }).fill("1234");
    await host.keyboard.press("Enter");
    await press(host, "Restart with 1 change");
    await confirm(host, "Cancel");
    const { params, seed } = await arena();
    assert.notEqual(params.width, 1234);
    await press(host, "Restart with 1 change");
    await confirm(host, "Restart");
    await until(guest, () => hoik.state.arena.value.space.width === 1234);
    const after = await arena();
    assert.deepEqual([after.params, after.seed], [{ ...params, width: 1234 }, seed]);
  });

  await t.step("rename, kick, the door, a ban that outlasts the tab, and a pardon", async () => {
    await unfold(host, "People");
    await press(host, `Rename ${(await seat()).name}`);
    await host.getByLabel("New name").fill("Quiet Wren");
    await confirm(host, "Rename");
    await until(guest, () => hoik.client.seat.name === "Quiet Wren");
    await press(host, "Kick Quiet Wren");
    await confirm(host, "Kick");
    await host.getByLabel("Close the door").check();
    await until(guest, () => hoik.client.roster.arena.settings.doorClosed);
    await press(guest, "Join again");
    await says(guest, "closed the door");
    await host.getByLabel("Close the door").uncheck();
    await guest.getByText("closed the door").waitFor({ state: "detached" });
    await guest.evaluate(() => hoik.client.join());
    const { name } = await seat();
    await press(host, `Ban ${name}`);
    await confirm(host, "Ban");
    await says(guest, "has banned you");
    await guest.evaluate(() => sessionStorage.clear());
    await guest.reload();
    await says(guest, "has banned you");
    await assertAccessible(host);
    await press(host, `Pardon ${name}`);
    await host.getByRole("heading", { name: "Banned" }).waitFor({ state: "detached" });
    await seat();
  });

  await t.step("a new passcode is asked for, and a link can carry it", async () => {
    const before = await seat();
    await unfold(host, "This arena");
    await host.getByLabel("New passcode").fill("second");
    await press(host, "Save");
    await says(guest, "The passcode has changed");
    await says(host, "Saved.");
    await press(host, "Share");
    await host.getByLabel("without typing the passcode").check();
    const link = await host.getByLabel("Link to this arena").inputValue();
    assert.equal(link, `${server.url}${id}#pass=${encodeURIComponent((await arena()).pass)}`);
    await confirm(host, "Close");
    await Promise.all([guest.waitForEvent("load"), guest.goto(link)]);
    assert.equal((await seat()).id, before.id);
    assert.equal(guest.url(), server.url + id);
  });

  await t.step("a new title does not undo what another tab has done to the door", async () => {
    const patch = (body) =>
      api(`arenas/${id}`, server.token, { method: "PATCH", body: JSON.stringify(body) });
    await patch({ visibility: "unlisted" });
    await host.getByLabel("Title").fill(`${TITLE} `);
    await Promise.all([
      host.waitForResponse((each) => each.request().method() === "PATCH"),
      press(host, "Save"),
    ]);
    assert.equal((await arena()).visibility, "unlisted");
    await until(
      host,
      () => document.querySelector(".fold :checked + b").textContent === "Unlisted",
    );
  });

  await t.step("scenarios go out and come in, and a mistake is given its place", async () => {
    await press(guest, "Players and charts");
    assert.ok(readScenario(await downloaded(guest, "Download this moment")).state);
    await unfold(host, "Scenario");
    assert.equal(readScenario(await downloaded(host, "Export")).params.width, 1234);
    const bring = async (name) => {
      const text = `\ufeff{\r\n"model": "hoik",\r\n"params": {"${name}": 7}}`;
      await chooseFile(host, "Import", "mine.json", Buffer.from(text, "utf16le"));
      await confirm(host, "Import");
    };
    await bring("preys");
    await says(host, /mine\.json: .*line 3.*"prey"/is);
    await bring("prey");
    await until(guest, () => hoik.client.scene?.prey.count === 7 && hoik.client.tick > 10);
  });

  await t.step("what the host is typing outlasts a change of model", async () => {
    await unfold(host, "Recordings");
    await host.getByLabel("Name of the recording").fill("Seven");
    const body = JSON.stringify({ model: "vicsek" });
    await api(`arenas/${id}/reset`, server.token, { method: "POST", body });
    await until(host, () => hoik.state.model.value?.id === "vicsek");
    assert.equal(await host.getByLabel("Name of the recording").inputValue(), "Seven");
  });

  await t.step("a recording is saved, downloaded, deleted and uploaded", async () => {
    await press(host, "Save a recording");
    const file = await downloaded(host, "Download Seven");
    // The lobby asks again whether this is the host, if the server was too busy to say.
    await host.route("**/api/host", (route) => route.fulfill({ status: 503 }), { times: 1 });
    await host.getByRole("link", { name: "Lobby", exact: true }).click();
    await press(host, "Delete Seven");
    await confirm(host, "Delete");
    await says(host, "None yet.");
    await chooseFile(host, "Upload", "seven.hoik", Buffer.from(file));
    const link = await host.getByRole("link", { name: /^Seven/ }).getAttribute("href");
    assert.equal(link, `./?recording=${(await read("recordings"))[0].id}`);
  });

  await t.step("an arena is copied, and one is deleted under its guest", async () => {
    const cards = host.getByRole("list", { name: "Arenas" }).getByRole("listitem");
    await press(cards.filter({ hasText: "main" }), `Copy ${(await read("arenas/main")).title}`);
    await cards.nth(2).waitFor();
    await assertAccessible(host);
    await press(host, `Delete ${TITLE}`);
    await confirm(host, "Delete");
    await says(guest, "The host has deleted it.");
    assert.equal((await api(`arenas/${id}`)).status, 404);
  });

  await t.step("a new host link ends the old one, and this tab stays the host", async () => {
    await press(host, "Replace the host link");
    await confirm(host, "Replace");
    const { hash } = new URL(await host.getByRole("textbox", { name: "Host link" }).inputValue());
    assert.equal((await api("host")).status, 401);
    assert.equal((await api("host", decodeURIComponent(hash.slice("#host=".length)))).status, 200);
    await host.reload();
    await says(host, "You are the host");
  });

  // A browser logs each refusal that the steps above asked for.
  const problems = [...host.problems, ...guest.problems];
  const others = problems.filter((text) => !/status of 40[0134]/.test(text));
  assert.deepEqual(others.map((text) => /status of (503)/.exec(text)?.[1] ?? text), ["503"]);
});
