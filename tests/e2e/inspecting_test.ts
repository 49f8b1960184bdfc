import assert from "node:assert/strict";
import { ruleColour } from "../../client/render/theme/palette.ts";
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

Deno.test("a clicked prey shows its neighbours, and an arrow along its force", async () => {
  // Two prey that see each other from anywhere and never move. Cohesion is their only force.
  const pair = { prey: 2, predators: 0, obstacles: 0, preySpeed: 0, preyVision: 1000, cohesion: 1 };
  await using server = await startServer(
    withParams({ ...pair, width: 700, height: 600, margin: 0 }),
  );
  await editArena(server, { paused: true });
  await using browser = await launchBrowser();
  const page = await openArena(await newVisitor(browser), server.url);
  const { prey } = await serverState(server);
  const [one, other] = await Promise.all(prey.map(([x, y]) => onScreen(page, { x, y })));

  await page.getByRole("button", { name: "Inspect" }).click();
  await page.mouse.click(one.x + 4, one.y);
  const inspector = page.getByRole("region", { name: "Inspector" });
  await inspector.getByText("It reacts to 1 neighbour.").waitFor();
  await inspector.getByText("It steers towards the middle").waitFor();

  const angle = Math.atan2(other.y - one.y, other.x - one.x);
  const arrowAt = async (reach) => {
    const at = { x: one.x + reach * Math.cos(angle), y: one.y + reach * Math.sin(angle) };
    return (await findColour(page, ruleColour(0), at, 5)).count;
  };
  await eventually(() => arrowAt(40));
  await inspector.getByRole("button", { name: "Stop inspecting" }).click();
  await until(page, () => hoik.renderer.inspectionOverlay === null);
  await eventually(async () => await arrowAt(40) === 0);
  assert.deepEqual(page.problems, []);
});
