import assert from "node:assert/strict";
import { connect } from "../../client/connect.ts";
import {
  eventually,
  launchBrowser,
  newVisitor,
  onScreen,
  openTab,
  PHONE,
  until,
  untilShowing,
} from "../support/browser.ts";
import { downloaded, enterPasscode, press, unfold } from "../support/host_page.ts";
import { EASY_PREY, reachPhase } from "../support/rounds.ts";
import { hoik as command, startServer, tempFolder } from "../support/server.ts";

const CALM = { reducedMotion: "reduce" };
const PASSCODE = "blue heron";

Deno.test("a lesson, from creating its arena to forking its round, with a crash in it", async (t) => {
  using data = tempFolder();
  await using servers = new AsyncDisposableStack();
  let server = servers.use(await startServer({ data: data.path }));
  await using browser = await launchBrowser([], { webgl: false });
  const api = async (path, method, body) => {
    const headers = { Authorization: `Bearer ${server.token}` };
    const init = { headers, method, body: JSON.stringify(body) };
    const response = await fetch(`${server.url}api/${path}`, init);
    assert.ok(response.ok, path);
    return await response.json();
  };
  const edit = (changes) => api("arenas/lesson", "PATCH", changes);
  const host = await openTab(
    await newVisitor(browser, { ...CALM, viewport: { width: 960, height: 480 } }),
    `${server.url}lobby#host=${server.token}`,
  );
  const phones = [];
  const onPhones = (act) => Promise.all(phones.map(act));
  const game = () => host.evaluate(() => hoik.state.arena.value.game);
  const seats = () => onPhones((phone) => until(phone, () => hoik.client.seat));
  const placed = (phone) =>
    phone.evaluate(() => hoik.state.ownPieces.value.filter(({ born }) => !born));
  /** The arena resumes at a crawl, so that a slow machine keeps up. */
  const reach = async (phase) => {
    const referee = await connect(server.url, { arena: "lesson", passcode: PASSCODE });
    try {
      await reachPhase(phase, { referee, edit, speed: 0.1 });
    } finally {
      referee.close();
    }
    await until(host, (phase) => hoik.state.arena.value.game.phase === phase, phase);
  };

  await t.step("the host creates a hunt behind a passcode", async () => {
    await press(host, "New arena");
    await host.getByLabel("Code for the link").fill("lesson");
    await host.getByRole("radio", { name: /^Hunt Timed/ }).check();
    await host.getByRole("radio", { name: /^Passcode/ }).check();
    await host.getByLabel("Choose a passcode").fill(PASSCODE);
    await press(host, "Create and open");
    await host.waitForURL(`${server.url}lesson`);
    await untilShowing(host);
    const params = { ...EASY_PREY, deathChance: 0, starveChance: 0 };
    await edit({ paused: true, params, settings: { roundSeconds: 15 } });
  });

  await t.step("three players type the passcode and join", async () => {
    for (let count = 0; count < 3; count++) {
      const visitor = await newVisitor(browser, { ...PHONE, ...CALM, deviceScaleFactor: 1 });
      phones.push(await openTab(visitor, `${server.url}lesson`));
    }
    await onPhones(async (phone) => {
      await enterPasscode(phone, PASSCODE);
      await untilShowing(phone);
      await phone.touchscreen.tap(180, 320);
    });
    assert.deepEqual((await seats()).map(({ id }) => id).sort(), [1, 2, 3]);
  });

  await t.step("each places a hoik in the round", async () => {
    await reach("playing");
    await onPhones(async (phone, index) => {
      await until(phone, () => hoik.state.arena.value.game.phase === "playing");
      const { width, height } = await api("arenas/lesson");
      const at = await onScreen(phone, { x: width * (0.45 + 0.05 * index), y: height / 2 });
      await phone.touchscreen.tap(at.x, at.y);
      await eventually(async () => (await placed(phone)).length === 1);
    });
    // Answers go out in order, so by this one's the placements have had theirs.
    await edit({ paused: false });
  });

  await t.step("the server is killed, and the round goes on with the same players", async () => {
    const before = [await seats(), await onPhones(placed), await game()];
    const epoch = await host.evaluate(() => hoik.state.arena.value.epoch);
    await server.stop("SIGKILL");
    server = servers.use(await startServer({ data: data.path, port: server.port }));
    for (const page of [host, ...phones]) {
      await until(page, (epoch) => hoik.state.arena.value.epoch !== epoch, epoch);
      await untilShowing(page);
    }
    const who = (list) => list.map(({ id, name, resume }) => [id, name, resume]);
    assert.deepEqual(who(await seats()), who(before[0]));
    assert.deepEqual([await onPhones(placed), await game()], before.slice(1));
  });

  await t.step("the round ends in results for everyone", async () => {
    await reach("results");
    await onPhones((phone) => phone.getByRole("region", { name: "Results" }).waitFor());
    await onPhones((phone) => phone.close());
  });

  await t.step("the host saves the round, replays it and forks it", async () => {
    const [round] = (await game()).results;
    assert.equal(round.to - round.from, 15 * 60);
    await unfold(host, "Recordings");
    await host.getByLabel("Name of the recording").fill("Round one");
    await press(host, "Save a recording");
    const file = `${data.path}/downloaded.hoik`;
    await Deno.writeFile(file, await downloaded(host, "Download Round one"));
    const verdict = await command(["replay", "verify", file]);
    assert.equal(verdict.code, 0, verdict.stderr);

    await host.getByRole("link", { name: /^Round one/ }).click();
    await press(host, "Play");
    await until(
      host,
      (from) => globalThis.hoik?.recording && hoik.renderer.playback.pose.tick > from,
      round.from,
    );
    const timeline = host.getByRole("slider", { name: "Timeline" });
    for (const key of ["Shift+ArrowLeft", "End"]) await timeline.press(key);
    await until(host, (to) => hoik.renderer.playback.pose.tick === to, round.to);
    await timeline.press("ArrowLeft");
    await until(host, (to) => hoik.renderer.playback.pose.tick === to - 60, round.to);
    await press(host, "Fork from here");
    await host.waitForURL(({ search }) => !search.includes("recording"));
    await until(host, () => globalThis.hoik?.client?.roster?.arena.paused);
    const fork = await api(`arenas${new URL(host.url()).pathname}`);
    assert.notEqual(fork.id, "lesson");
    assert.deepEqual([fork.tick, fork.visibility], [round.to - 60, "passcode"]);
    assert.deepEqual([(await game()).phase, (await game()).round], ["playing", round.number]);
    assert.equal((await api(`arenas/${fork.id}/players`)).players.length, 3);
  });
});
