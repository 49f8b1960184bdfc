import assert from "node:assert/strict";
import { playerColour } from "../../client/render/theme/palette.ts";
import {
  editArena,
  eventually,
  findColour,
  launchBrowser,
  newVisitor,
  onScreen,
  openArena,
  serverState,
  until,
  withParams,
} from "../support/browser.ts";
import { startServer } from "../support/server.ts";

Deno.test("a hoik and an obstacle placed in one page appear in another, in state and in pixels", async () => {
  // Hoiks that neither die nor leave the screen, however long a slow machine takes.
  const tame = { fastSpeed: 1, slowSpeed: 1, starveChance: 0, deathChance: 0, birthChance: 0 };
  await using server = await startServer(withParams({ ...tame, obstacles: 0 }));
  await using browser = await launchBrowser();
  const placer = await openArena(await newVisitor(browser), server.url);
  const watcher = await openArena(await newVisitor(browser), server.url);
  const colour = playerColour(0);
  await watcher.getByLabel("Names").uncheck();
  await watcher.getByText("2 spectators", { exact: true }).waitFor();
  const middle = await onScreen(watcher, { x: 700, y: 500 });
  assert.equal((await findColour(watcher, colour, middle, 220)).count, 0);

  const nest = await onScreen(placer, { x: 900, y: 500 });
  await placer.mouse.click(nest.x, nest.y);
  await until(
    placer,
    () =>
      hoik.state.ownPieces.value.length === 1 && hoik.renderer.pendingPieces.size === 0 &&
      hoik.client.cooldown === 0,
  );
  await placer.getByRole("button", { name: "Obstacle", exact: true }).click();
  const spot = await onScreen(placer, { x: 300, y: 300 });
  await placer.mouse.click(spot.x, spot.y);
  await until(placer, () => hoik.state.ownPieces.value.length === 2);
  const [predatorId, obstacleId] = await placer.evaluate(() =>
    hoik.state.ownPieces.value.map(({ id }) => id)
  );

  await until(watcher, ([predatorId, obstacleId]) => {
    const { predators, obstacles } = hoik.renderer.playback.pose;
    return predators.alpha[predators.rowOf(predatorId)] === 1 && obstacles.rowOf(obstacleId) >= 0;
  }, [predatorId, obstacleId]);
  await editArena(server, { paused: true });
  await watcher.getByText("Paused").waitFor();
  const state = await eventually(async () => {
    const state = await serverState(server);
    return state.tick === await watcher.evaluate(() => hoik.renderer.playback.pose.tick) && state;
  });

  const obstacle = state.obstacles.find(({ id }) => id === obstacleId);
  assert.ok(Math.hypot(obstacle.x - 300, obstacle.y - 300) < 3);
  const predator = state.predators.find(({ id }) => id === predatorId);
  const decoded = await watcher.evaluate((id) => {
    const { predators } = hoik.renderer.playback.pose;
    return { x: predators.x[predators.rowOf(id)], y: predators.y[predators.rowOf(id)] };
  }, predatorId);
  assert.ok(Math.hypot(decoded.x - predator.x, decoded.y - predator.y) <= 0.5);
  for (const piece of [predator, obstacle]) {
    const at = await onScreen(watcher, piece);
    await eventually(async () => (await findColour(watcher, colour, at, 10)).count >= 8);
  }

  const name = await placer.getByLabel("Your name").inputValue();
  assert.match(await watcher.getByRole("list", { name: "Players by" }).innerText(), RegExp(name));
  await watcher.getByText("1 player, 1 spectator").waitFor();
  assert.deepEqual([...placer.problems, ...watcher.problems], []);
});
