import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ArenaClient } from "../../client/net/client.ts";
import { readScenario } from "../../shared/scenario/read.ts";
import {
  assertAccessible,
  eventually,
  launchBrowser,
  newVisitor,
  onScreen,
  openArena,
  openTab,
  PHONE,
  until,
  untilShowing,
  withParams,
} from "../support/browser.ts";
import { serveFolder } from "../support/file_host.ts";
import { chooseFile, confirm, downloaded, press, unfold } from "../support/host_page.ts";
import { call } from "../support/relay_cluster.ts";
import { hoik as command, startServer, tempFolder } from "../support/server.ts";

const SETUP = "#model=hoik&seed=1&params.prey=40&params.obstacles=0";
const EVOLVE = "#evolve&model=escape&set=prey=12&steps=150&population=4&generations=2";

const stateOf = (page) => page.evaluate(() => hoik.worker.call("state"));
const ask = (page, ...request) =>
  page.evaluate((request) => hoik.worker.call("request", ...request), request);

/** Does something that replaces the world, and waits until the page shows the new one. */
async function replacing(page, act) {
  const epoch = await page.evaluate(() => hoik.state.arena.value.epoch);
  await act();
  await until(page, (epoch) => hoik.state.arena.value.epoch !== epoch, epoch);
  await untilShowing(page);
}

Deno.test("the static site plays from a plain file server, and opens no socket", async (t) => {
  using folder = tempFolder();
  assert.equal((await command(["site", "--out", folder.path])).code, 0);
  await using files = serveFolder(folder.path, "/course/week-3/");
  await using course = serveFolder(folder.path);
  const courseOrigin = `http://course.test:${new URL(course.url).port}`;
  const args = [...withParams({ prey: 40, obstacles: 0 }).args, "--allow-frame", courseOrigin];
  await using server = await startServer({ args });
  const host = async (method, path, body) =>
    (await call(server, method, `api/${path}`, { token: server.token, body })).body;
  const { id } = await host("POST", "arenas/main/fork", { tick: 0 });
  await using browser = await launchBrowser(["--host-resolver-rules=MAP *.test 127.0.0.1"]);
  const visitor = await newVisitor(browser, { ...PHONE, deviceScaleFactor: 1 });
  const sockets = [];
  visitor.on("page", (page) => page.on("websocket", (socket) => sockets.push(socket.url())));
  const page = await openArena(visitor, files.url + SETUP);
  let recording;

  await t.step("the same seed and commands give the server's hash", async () => {
    await replacing(page, () => ask(page, "POST", "api/arenas/main/fork", '{"tick":0}'));
    const { x, y } = await onScreen(page, { x: 400, y: 400 });
    await page.touchscreen.tap(x, y);
    const piece = await until(page, () => hoik.state.ownPieces.value[0]);
    const player = new ArenaClient(server.url, { arena: id, role: "player" });
    try {
      await eventually(() => player.seat && player.scene);
      assert.equal((await player.place(piece.kind, piece.x, piece.y)).type, "accepted");
      for (let step = 0; step < 90; step++) {
        await host("POST", `arenas/${id}/step`);
        await ask(page, "POST", "api/arenas/main/step");
        if (step !== 45) continue;
        await host("PATCH", `arenas/${id}`, { params: { cohesion: 0.5 } });
        await page.evaluate(() => hoik.host.edit({ params: { cohesion: 0.5 } }));
      }
      const [here, there] = [await stateOf(page), await host("GET", `arenas/${id}/state`)];
      assert.deepEqual([here.steps, here.hash], [90, there.hash]);
      assert.ok(here.predators.some(({ owner, hatching }) => owner !== null && !hatching));
    } finally {
      player.close();
    }
  });

  await t.step("the address follows the setup, and what needs a server is not there", async () => {
    await until(page, () => location.hash.includes("params.cohesion=0.5"));
    await press(page, "Share");
    await eventually(async () =>
      await page.getByLabel("Link to this setup").inputValue() ===
        `${files.url}index.html${new URL(page.url()).hash}`
    );
    await page.keyboard.press("Escape");
    await (await unfold(page, "Results")).getByRole("table", { name: "Totals" }).waitFor();
    const words = await page.locator("body").innerText();
    assert.doesNotMatch(words, /projector|People|This arena|server|on your own/);
    await assertAccessible(page);
  });

  await t.step("a recording is saved as a file, and a rewound moment is forked", async () => {
    await unfold(page, "Recordings");
    await page.getByLabel("What to save").locator("option").first().waitFor({ state: "attached" });
    recording = Buffer.from(await downloaded(page, "Save a recording"));
    // On a phone, the open panel takes the place of the tools.
    await press(page, "Players and charts");
    await press(page, "Rewind");
    // Ten seconds back is before the first step's fork, and so in another world.
    const timeline = page.getByRole("slider", { name: "Timeline" });
    await timeline.press("Shift+ArrowRight");
    await timeline.fill(String(await timeline.getAttribute("max") - 20));
    await replacing(page, () => press(page, "Fork from here"));
    await page.getByRole("button", { name: "Rewind" }).waitFor();
    assert.ok((await stateOf(page)).tick < 90);
  });

  await t.step("with the file host gone, models switch and scenarios go out and in", async () => {
    await until(page, () => navigator.serviceWorker.controller !== null);
    await files.stop();
    await unfold(page, "Scenario");
    const file = await downloaded(page, "Export");
    assert.equal(readScenario(file).seed, 1);
    await (await unfold(page, "Model")).getByLabel("Model").selectOption("fish");
    await press(page, "Switch to this");
    await replacing(page, () => confirm(page, "Switch"));
    assert.equal(await page.evaluate(() => hoik.state.model.value.id), "fish");
    await unfold(page, "Scenario");
    await chooseFile(page, "Import", "lesson.json", Buffer.from(file));
    await replacing(page, () => confirm(page, "Import"));
    assert.equal(await page.evaluate(() => hoik.state.model.value.id), "hoik");
  });

  await t.step("still offline, a recording plays from its file and is forked", async () => {
    await page.goto(`${files.url}index.html?recording`);
    await chooseFile(page, "Choose a file", "round.hoik", recording);
    await press(page, "Fork from here");
    await until(page, () => globalThis.hoik?.worker !== undefined);
    await untilShowing(page);
    assert.equal(await page.evaluate(() => hoik.state.arena.value.seed), 1);
  });

  await t.step("still offline, the lab evolves prey and releases them", async () => {
    await page.goto(`${files.url}lab.html${EVOLVE}`);
    await press(page, "Run");
    await page.getByText("Done: 12 runs").first().waitFor();
    const { params } = readScenario(await downloaded(page, "Download as a scenario"));
    await page.getByRole("link", { name: "Release into an arena" }).click();
    await page.waitForURL(/index\.html/);
    await untilShowing(page);
    assert.deepEqual(await page.evaluate(() => hoik.state.arena.value.params), params);
    assert.deepEqual(page.problems, []);
  });

  await t.step("a bad link says what is wrong, and a local file plays", async () => {
    await page.goto(`${pathToFileURL(join(folder.path, "index.html"))}#model=hoyk`);
    await page.getByRole("alert").getByText(/hoyk.*hoik/).waitFor();
    await page.getByRole("link", { name: "Open the default arena" }).click();
    await page.waitForURL(/index\.html(#v=.*)?$/);
    await untilShowing(page);
  });

  await t.step("it plays in a sandboxed frame on plain HTTP", async () => {
    const source = `http://files.test:${new URL(course.url).port}/${SETUP}`;
    const html =
      `<iframe sandbox="allow-scripts" width="340" height="500" src="${source}"></iframe>`;
    await Deno.writeTextFile(join(folder.path, "sandbox.html"), html);
    await page.goto(`${courseOrigin}/sandbox.html`);
    await untilShowing(page.frames()[1]);
  });
  await page.close();
  assert.deepEqual([sockets, files.requests.filter((path) => path.includes("api"))], [[], []]);

  await t.step(
    "only an allowed origin frames a server's arena, which offers the site",
    async () => {
      const html = `<iframe width="1000" height="600" src="${server.url}"></iframe>`;
      await Deno.writeTextFile(join(folder.path, "framed.html"), html);
      const desk = await newVisitor(browser);
      const tab = await openTab(desk, `${course.url}framed.html`);
      await eventually(() => tab.problems.some((text) => text.includes("frame-ancestors")));
      await tab.goto(`${courseOrigin}/framed.html`);
      const frame = tab.frames()[1];
      await untilShowing(frame);
      const offer = frame.getByRole("link", { name: "Try it on your own" });
      const link = await offer.evaluate(({ href }) => href);
      await tab.close();
      const own = await openArena(desk, link);
      const { seed, params } = await own.evaluate(() => hoik.state.arena.value);
      assert.deepEqual([seed, params.prey, (await stateOf(own)).prey.count > 0], [1, 40, true]);
      assert.deepEqual(own.problems, []);
    },
  );
});
