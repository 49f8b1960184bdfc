/** Model files beyond the editor's own arena: the static site, a shared arena, replays and the lab. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { modelOf } from "../../shared/models/registry.ts";
import {
  assertAccessible,
  editArena,
  eventually,
  launchBrowser,
  newVisitor,
  onScreen,
  openArena,
  openTab,
  PHONE,
  until,
} from "../support/browser.ts";
import {
  fragmentOf,
  replace,
  select,
  statusOf,
  textIn,
  untilRunning,
} from "../support/editor_page.ts";
import { serveFolder } from "../support/file_host.ts";
import { chooseFile, confirm, downloaded, press, unfold } from "../support/host_page.ts";
import { AWKWARD, edited, EDITS, EXAMPLES, MARKUP, SMALL } from "../support/model_files.ts";
import { call } from "../support/relay_cluster.ts";
import { hoik as command, startServer, tempFolder } from "../support/server.ts";
import { untilHeading } from "../support/steering_page.ts";

Deno.test("the static site's editor works on a phone", async (t) => {
  using folder = tempFolder();
  assert.equal((await command(["site", "--out", folder.path])).code, 0);
  await using files = serveFolder(folder.path, "/course/");
  await using browser = await launchBrowser();
  const visitor = await newVisitor(browser, { ...PHONE, deviceScaleFactor: 1 });
  const page = await openArena(visitor, `${files.url}edit.html`);
  const tap = (name) => page.getByRole("button", { name }).tap();

  await t.step("each example in the gallery runs, and takes a predator", async () => {
    for (const source of EXAMPLES) {
      await tap("Open");
      await tap(new RegExp(`^${modelOf({ source }).info.title}`));
      await untilRunning(page, source);
      await until(page, () => hoik.state.ownPieces.value.length === 0);
      await eventually(async () => {
        const { width, height, depth } = await page.evaluate(() => hoik.state.arena.value.space);
        const { x, y } = await onScreen(page, { x: width / 2, y: height / 2, z: depth / 2 });
        await page.touchscreen.tap(x, y);
        return page.evaluate(() => hoik.state.ownPieces.value.length > 0);
      });
    }
  });

  await t.step("a long error leaves the cursor in view, and a tap completes", async () => {
    await page.goto(`${files.url}edit.html${fragmentOf(SMALL)}`);
    await untilRunning(page, SMALL);
    await select(page, "{ min: 0 });\n", { after: true });
    await page.keyboard.type('metric("all", world.prey.c');
    await statusOf(page).getByText(/which has no "c"/).waitFor();
    await until(page, () => {
      const { view } = hoik.editor.code;
      const { bottom } = view.coordsAtPos(view.state.selection.main.head);
      return bottom <= view.scrollDOM.getBoundingClientRect().bottom;
    });
    await page.locator("[role=option]", { hasText: "count" }).tap();
    await untilRunning(page, `${SMALL}metric("all", world.prey.count)`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });

  await t.step("a game is played in it, and goes on through an edit", async () => {
    await tap("Games");
    await tap(/^Chase/);
    await until(page, () => hoik.play.game.info.value?.phase === "playing");
    const creature = await until(page, () => hoik.steering.own.predators.value[0]);
    await replace(page, "count: 20", "count: 33");
    await until(page, () => hoik.client.scene.prey.count === 33);
    await page.locator(".viewport").focus();
    await page.keyboard.down("ArrowLeft");
    await untilHeading({ x: -1, y: 0 }, creature, { pilot: page, watcher: page });
    assert.equal(await page.evaluate(() => hoik.play.game.info.value.round), 1);
    assert.deepEqual(page.problems, []);
  });
});

Deno.test("a host edits a shared arena", async (t) => {
  await using server = await startServer({ args: ["--set", "prey=5"] });
  await using browser = await launchBrowser();
  const pupil = await newVisitor(browser, { viewport: { width: 640, height: 480 } });
  const scripts = [];
  pupil.on("response", (reply) => /\.js\b/.test(reply.url()) && scripts.push(reply.text()));
  const player = await openArena(pupil, server.url);
  const host = await openArena(await newVisitor(browser), `${server.url}#host=${server.token}`);

  await t.step("a file goes in from the host's panel, and a player loads no compiler", async () => {
    await unfold(host, "Model");
    await chooseFile(host, "Use a model file", "a.flock", Buffer.from(SMALL));
    await confirm(host, "Switch");
    await untilRunning(player, SMALL);
    const loaded = (await Promise.all(scripts)).join();
    const editor = await (await fetch(`${server.url}edit.js`)).text();
    for (const mark of ["Unterminated string", "A model needs prey", "cm-content"]) {
      assert.deepEqual([editor.includes(mark), loaded.includes(mark)], [true, false], mark);
    }
    assert.ok(loaded.length > 100_000);
  });

  await t.step("each edit reaches a player, who can still place", async () => {
    await host.getByRole("link", { name: "Edit this model" }).first().click();
    await statusOf(host).getByText("Running for everyone").waitFor();
    const epoch = await player.evaluate(() => hoik.state.arena.value.epoch);
    for (const source of [...Object.values(EDITS), AWKWARD, SMALL]) {
      await replace(host, await textIn(host), source);
      for (const page of [player, host]) await untilRunning(page, source);
      const tick = await player.evaluate(() => hoik.client.scene.tick);
      await until(player, (tick) => hoik.renderer.playback.pose.tick > tick + 5, tick);
    }
    assert.equal(await player.evaluate(() => hoik.state.arena.value.epoch), epoch);
    const { x, y } = await onScreen(player, { x: 200, y: 150 });
    await player.mouse.click(x, y);
    await until(player, () => hoik.state.ownPieces.value.length === 1);
    assert.deepEqual([player.problems, host.problems], [[], []]);
  });

  await t.step("anyone else reads along, and cannot type", async () => {
    await player.goto(`${server.url}edit?arena=main`);
    await statusOf(player).getByText("Only the host edits this.").waitFor();
    await replace(host, "pull *", "-pull *");
    await eventually(async () => await textIn(player) === EDITS.rule);
    await select(player, "Small");
    await player.keyboard.type("x");
    assert.equal(await textIn(player), EDITS.rule);
    await assertAccessible(player);
    await player.close();
  });

  await t.step("a change from elsewhere does not overwrite the host's unsent text", async () => {
    await host.getByLabel("As I type").uncheck();
    await replace(host, "Small", "Mine");
    await editArena(server, { source: EDITS.count });
    await press(host, "Apply mine");
    await untilRunning(host, edited(EDITS.rule, "Small", "Mine"));
  });

  await t.step("a recording shows the model of each moment", async () => {
    const tick = await host.evaluate(() => hoik.client.scene.tick);
    await until(host, (tick) => hoik.client.scene.tick > tick + 5, tick);
    const asked = { token: server.token, body: {} };
    const { body } = await call(server, "POST", "api/arenas/main/recordings", asked);
    await host.goto(`${server.url}?recording=${body.id}`);
    await until(host, () => globalThis.hoik?.replay);
    const titles = await host.evaluate(async () => {
      const { replay, recording, model } = hoik;
      replay.playing.value = false;
      const titles = [];
      for (const tick of recording.edits) {
        replay.seek(tick + 3);
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        titles.push(model.value.title);
      }
      return titles;
    });
    for (const title of ["Small", "Kinds", MARKUP]) assert.ok(titles.includes(title), title);
    assert.equal(titles.at(-1), "Mine");
    assert.deepEqual(host.problems, []);
  });
});

Deno.test("the browser's lab sweeps a model file, and gives the command's rows", async () => {
  using folder = tempFolder();
  await using server = await startServer({ args: ["--set", "prey=5"] });
  await using browser = await launchBrowser();
  const page = await openTab(await newVisitor(browser), `${server.url}lab`);
  const results = [];
  for (const source of [AWKWARD, edited(AWKWARD, "0.01 *", "0.05 *")]) {
    await page.goto(`${server.url}lab`);
    await chooseFile(page, "Use a model file", "a.flock", Buffer.from(source));
    await page.getByRole("link", { name: "Open it in the editor" }).waitFor();
    await page.getByRole("button", { name: /^Run/ }).click();
    await page.getByRole("button", { name: "model.flock" }).waitFor();
    await Deno.writeFile(`${folder.path}/model.flock`, await downloaded(page, "model.flock"));
    assert.equal(await Deno.readTextFile(`${folder.path}/model.flock`), source);
    const [, ...words] = (await page.getByLabel("Command").inputValue()).split(" ");
    const args = words.map((word) => word.replaceAll("'", "")).with(-1, `out${results.length}`);
    const { code, stderr } = await command([...args, "--threads", "1"], { cwd: folder.path });
    assert.equal(code, 0, stderr);
    const rows = Buffer.from(await downloaded(page, "runs.csv")).toString();
    assert.equal(
      rows,
      `\uFEFF${await Deno.readTextFile(`${folder.path}/${args.at(-1)}/runs.csv`)}`,
    );
    results.push(rows);
    assert.equal(await page.locator("img").count(), 0);
  }
  assert.notEqual(results[0], results[1]);
  assert.deepEqual(page.problems, []);
});
