import assert from "node:assert/strict";
import { encode } from "uqr";
import {
  eventually,
  launchBrowser,
  newVisitor,
  openArena,
  serverState,
  until,
  untilShowing,
  withParams,
} from "../support/browser.ts";
import { startServer } from "../support/server.ts";
import { startTlsProxy } from "./tls_proxy.ts";

Deno.test("the page works behind a TLS proxy under a sub-path, within its CSP", async () => {
  await using server = await startServer(withParams({ obstacles: 0 }));
  await using proxy = await startTlsProxy(server.port, "/games/hoik/");
  await using browser = await launchBrowser();
  const visitor = await newVisitor(browser, { ignoreHTTPSErrors: true });
  const page = await openArena(visitor, `${proxy.url}#host=${server.token}`);
  await page.getByRole("button", { name: "Obstacle", exact: true }).click();
  await page.mouse.click(300, 300);
  await eventually(async () => (await serverState(server)).obstacles.length === 1);
  await page.getByText("Technical details").click();
  await page.getByText(/takes \d+ ms/).waitFor();
  await page.getByText("sequential update").waitFor();
  for (const label of ["Polarization", "Spacing", "Hoik size", "Hoiks"]) {
    await page.locator("figure", { hasText: RegExp(`${label} \\d`) }).locator("canvas").waitFor();
  }
  await page.getByRole("button", { name: "Full screen" }).click();
  await until(page, () => document.fullscreenElement !== null);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.getByText("Paused").waitFor();
  await page.getByRole("button", { name: "Share" }).click();
  assert.equal(await page.getByLabel("Link to this arena").inputValue(), proxy.url);
  assert.deepEqual([...proxy.strays, ...page.problems], []);

  // That silence means something only if the policy is in force and a breach is heard.
  await page.evaluate(() => document.body.setAttribute("style", "color: red"));
  await eventually(() => page.problems.some((text) => text.includes("Content Security Policy")));
});

Deno.test("the host link gives sliders, and its token is never shown or shared", async () => {
  await using server = await startServer();
  // A name that is not localhost makes the page an insecure context, as it is on a LAN.
  await using browser = await launchBrowser(["--host-resolver-rules=MAP arena.test 127.0.0.1"]);
  const url = `http://arena.test:${server.port}/`;
  const page = await openArena(await newVisitor(browser), `${url}#host=${server.token}`);
  assert.equal(page.url(), url);
  assert.equal(await page.evaluate(() => navigator.clipboard), undefined);
  await page.reload();
  await untilShowing(page);

  const speed = async () =>
    (await (await fetch(`${server.url}api/arenas/main`)).json()).params.preySpeed;
  await page.getByText("Parameters").click();
  await page.getByText(/more parameters/).click();
  await page.getByRole("slider", { name: "Prey speed" }).press("End");
  await eventually(async () => await speed() === 50);
  await page.getByRole("button", { name: "Reset prey speed" }).click();
  await eventually(async () => await speed() === 5);

  await page.getByRole("button", { name: "Share" }).click();
  const squares = await page.getByRole("img", { name: "QR code" }).locator("path").getAttribute(
    "d",
  );
  const expected = encode(url, { ecc: "M", border: 4 }).data
    .flatMap((row, y) => row.flatMap((dark, x) => dark ? [`M${x} ${y}`] : []));
  assert.deepEqual(squares.match(/M\d+ \d+/g), expected);
  await page.getByRole("button", { name: "Copy" }).click();
  await page.getByText("Copied.").waitFor();
  await page.getByLabel("Keep this code on screen").check();
  await page.getByRole("button", { name: "Close" }).click();
  await page.getByRole("main").getByRole("img", { name: `QR code for ${url}` }).waitFor();
  assert.ok(!(await page.content()).includes(server.token));
  assert.deepEqual(page.problems, []);

  const impostor = await openArena(await newVisitor(browser), `${url}#host=wrong`);
  await impostor.getByText("That host link is not valid").waitFor();
  assert.equal(await impostor.getByRole("button", { name: "Pause" }).count(), 0);
});
