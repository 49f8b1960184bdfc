import assert from "node:assert/strict";
import { connect } from "../../client/connect.ts";
import {
  assertAccessible,
  drawn,
  editArena,
  eventually,
  keepShot,
  launchBrowser,
  newVisitor,
  openArena,
  openTab,
  until,
  untilShowing,
} from "../support/browser.ts";
import { textOf, untilText } from "../support/game_page.ts";
import { startServer, tempFolder } from "../support/server.ts";

const PUBLIC = ["--public-url", "https://arena.example.org/"];
const HD = { viewport: { width: 1280, height: 720 } };

/** The shares of a tab's pixels that are wholly clear, and wholly opaque, as OBS would get them. */
async function coverage(page) {
  const png = await page.screenshot({ omitBackground: true });
  return page.evaluate(async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const ctx = new OffscreenCanvas(image.width, image.height).getContext("2d");
    ctx.drawImage(image, 0, 0);
    const alphas = ctx.getImageData(0, 0, image.width, image.height).data
      .filter((_, at) => at % 4 === 3);
    const share = (level) => alphas.filter((alpha) => alpha === level).length / alphas.length;
    return { clear: share(0), opaque: share(255) };
  }, png.toString("base64"));
}

Deno.test("the broadcast view fills any frame, with the top five and the join code, and no control", async () => {
  await using server = await startServer({ args: PUBLIC });
  await editArena(server, { settings: { mode: "chase", bots: 8 } });
  const player = await connect(server.url, { role: "player", name: "<b>Ada</b>" });
  try {
    await using browser = await launchBrowser();
    const air = await openArena(await newVisitor(browser, HD), `${server.url}?view=broadcast`);
    await untilText(air.locator(".join"), /Join at arena\.example\.org/);
    await air.locator(".on-camera").waitFor();
    assert.equal(await air.locator(".top li").count(), 5);
    assert.equal(await air.locator("button, a, input, dialog").count(), 0);
    assert.equal(await air.evaluate(() => hoik.client.seat), null);
    await assertAccessible(air);
    for (const [width, height] of [[1280, 720], [1920, 1080], [1080, 1920]]) {
      await air.setViewportSize({ width, height });
      await drawn(air, 3);
      const { view, space, boxes } = await air.evaluate(() => ({
        view: hoik.renderer.camera.visible(),
        space: hoik.client.roster.arena.space,
        boxes: [...document.querySelectorAll(".plate")].map((plate) =>
          plate.getBoundingClientRect().toJSON()
        ),
      }));
      assert.ok(view.x > -1 && view.x + view.width < space.width + 1, JSON.stringify(view));
      assert.ok(view.y > -1 && view.y + view.height < space.height + 1, JSON.stringify(view));
      for (const { left, top, right, bottom } of boxes) {
        assert.ok(left >= 0 && top >= 0 && right <= width && bottom <= height);
      }
      const cards = await air.locator(".centre").boundingBox();
      assert.ok(cards.width > 0.4 * width, `The cards have ${cards.width} of ${width} px.`);
      await keepShot(air, `broadcast_small_${width}x${height}`);
    }
    await editArena(server, { settings: { doorClosed: true } });
    await air.locator(".join").waitFor({ state: "detached" });
    assert.deepEqual(air.problems, []);
  } finally {
    player.close();
  }
});

for (const [painter, webgl] of [["Canvas 2D", false], ["WebGL2", true]]) {
  Deno.test(`${painter} leaves a transparent broadcast clear but for the creatures`, async () => {
    await using server = await startServer();
    await using browser = await launchBrowser([], { webgl });
    const visitor = await newVisitor(browser, { viewport: { width: 640, height: 360 } });
    const address = `${server.url}?view=broadcast&camera=whole&hide=scores,join`;
    const air = await openArena(visitor, `${address}&background=transparent`);
    assert.equal(await air.evaluate(() => hoik.renderer.surface.painter.name), painter);
    const { clear } = await eventually(async () => {
      const shares = await coverage(air);
      return shares.opaque > 0 && shares;
    });
    assert.ok(clear > 0.7, `${clear} of the picture is clear`);
    await air.goto(address);
    await untilShowing(air);
    assert.equal((await coverage(air)).opaque, 1);
    assert.deepEqual(air.problems, []);
  });
}

Deno.test("the host's link opens a locked arena on air, shows no secret, and outlasts a restart", async () => {
  using data = tempFolder();
  await using server = await startServer({ args: PUBLIC, data: data.path });
  await editArena(server, { visibility: "passcode", passcode: "sesame-street" });
  await using browser = await launchBrowser();
  const host = await openArena(await newVisitor(browser), `${server.url}#host=${server.token}`);
  await host.getByText("A link for OBS").click();
  await host.getByLabel("Transparent background").check();
  await host.getByLabel("Cards").uncheck();
  const field = host.getByLabel("Link to the broadcast view");
  await eventually(async () => /transparent&hide=cards#pass=/.test(await field.inputValue()));
  const link = await field.inputValue();
  await field.scrollIntoViewIfNeeded();
  await keepShot(host, "host_broadcast");
  await host.close();
  assert.ok(!link.includes(server.token) && !link.includes("sesame"));

  const air = await openArena(await newVisitor(browser, HD), link);
  await untilText(air.locator(".join"), /with the passcode/);
  const pass = decodeURIComponent(link.split("#pass=")[1]);
  const shown = await air.content();
  assert.ok(!shown.includes(pass) && !shown.includes("sesame"));

  await server.stop();
  await until(air, () => hoik.client.status === "reconnecting");
  assert.doesNotMatch(await textOf(air.locator("main")), /lost|reconnect/i);
  await using _again = await startServer({ args: PUBLIC, data: data.path, port: server.port });
  await untilShowing(air);
});

Deno.test("a broadcast that may not see its arena stays blank, and comes on air once it may", async () => {
  await using server = await startServer();
  await editArena(server, { visibility: "passcode", passcode: "sesame-street" });
  await using browser = await launchBrowser();
  const address = `${server.url}?view=broadcast&background=transparent`;
  const air = await openTab(await newVisitor(browser), address);
  await air.locator(".broadcast.lost").waitFor();
  assert.equal((await coverage(air)).clear, 1);
  await editArena(server, { visibility: "public" });
  await air.locator(".graphics").waitFor();
  await untilShowing(air);
});
