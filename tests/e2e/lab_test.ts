import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readScenario } from "../../shared/scenario/read.ts";
import {
  assertAccessible,
  eventually,
  launchBrowser,
  newVisitor,
  openTab,
} from "../support/browser.ts";
import { chooseFile, downloaded, press } from "../support/host_page.ts";
import { hoik, startServer, tempFolder } from "../support/server.ts";

const SWEEP = "#sweep&model=vicsek&set=prey=40&vary=noise=0:4:2&seeds=2&steps=120&burn-in=20";
const EVOLVE = "#evolve&model=escape&set=prey=12&steps=150&population=4&generations=2";
const text = (bytes) => new TextDecoder().decode(bytes);

Deno.test("the lab runs in a browser on plain HTTP", async (t) => {
  await using server = await startServer({ args: ["--set", "prey=5"] });
  await using browser = await launchBrowser([
    "--disable-gpu",
    "--disable-3d-apis",
    "--host-resolver-rules=MAP lab.test 127.0.0.1",
  ]);
  using folder = tempFolder();
  const lab = `http://lab.test:${server.port}/lab`;
  const page = await openTab(await newVisitor(browser), lab + SWEEP);
  const sees = (words) => page.getByText(words).waitFor();
  const cut = () => page.keyboard.press("Escape");

  /** Runs the command that the page shows, and compares a file of its with the page's. */
  async function assertSameFile(name) {
    const [, ...args] = (await page.getByLabel("Command").inputValue()).split(" ");
    const { code, stderr } = await hoik([...args, "--threads", "1"], { cwd: folder.path });
    assert.equal(code, 0, stderr);
    const written = await Deno.readTextFile(`${folder.path}/${args.at(-1)}/${name}`);
    assert.equal(Buffer.from(await downloaded(page, name)).toString(), `\uFEFF${written}`);
  }

  await t.step("a design comes from the address, and a wrong one is refused", async () => {
    assert.equal(await page.evaluate(() => isSecureContext), false);
    await sees("6 runs: roughly");
    await page.getByLabel("Vary: noise").fill("1,9");
    await sees('Cannot set "noise" to 9');
    await eventually(() => page.url().includes("vary=noise=1,9"));
    await page.getByLabel("Vary: noise").fill("");
    await eventually(() => page.url().includes("vary=noise&"));
    await page.getByLabel("Vary: noise").fill("0:4:2");
  });

  await t.step("a sweep that was stopped and continued has the command's bytes", async () => {
    await page.evaluate(async () => {
      document.querySelector("form").requestSubmit();
      await Promise.resolve();
      document.querySelector(".lab-pace button").click();
    });
    await sees("Stopped at 0 of 6 runs");
    await press(page, "Continue");
    await sees("Done: 6 runs");
    await assertSameFile("runs.csv");
    await assertAccessible(page);
  });

  await t.step("a run chosen by keyboard or by a click ends on its row's hash", async () => {
    const rows = text(await downloaded(page, "runs.csv"));
    const ending = async () => {
      const words = await page.getByText("the same as its row").textContent();
      return /hash (\w+)/.exec(words)[1];
    };
    await page.getByRole("application").press("Home");
    await page.keyboard.press("ArrowRight");
    await sees(/^noise 2, seed/);
    await page.keyboard.press("Enter");
    await press(page, "Skip to the end");
    const hash = await ending();
    assert.ok(rows.includes(hash));
    await assertAccessible(page);
    await cut();

    const { x, y, width } = await page.locator(".lab-ring").boundingBox();
    await page.mouse.click(x + width / 2, y + width / 2);
    await page.getByLabel("Speed", { exact: true }).selectOption("16");
    assert.equal(await ending(), hash);
    await cut();
  });

  await t.step("rows come from a spreadsheet's file", async () => {
    await page.getByLabel("Settings").selectOption("rows");
    const file = "\ufeffMy plan\r\nnoise;speed\r\n0,5;0,03\r\n\r\n1,5;0,1\r\n";
    await chooseFile(page, "Choose a file", "plan.csv", Buffer.from(file));
    await sees("4 runs: roughly");
    await press(page, "Run");
    await sees("Done: 4 runs");
    assert.match(text(await downloaded(page, "runs.csv")), /\b1\.5,0\.1,/);
  });

  await t.step("anyone can download evolved prey, and only a host release them", async () => {
    await page.goto(lab + EVOLVE);
    await sees("12 runs: roughly");
    await press(page, "Run");
    await sees("Done: 12 runs");
    await assertSameFile("individuals.csv");
    const { params } = readScenario(await downloaded(page, "Download as a scenario"));
    assert.equal(await page.getByText("Release into an arena").count(), 0);

    await page.goto(`${lab}#host=${server.token}`);
    const release = async (into) => {
      await press(page, "Release into an arena");
      await page.getByRole("dialog").getByRole("combobox").selectOption(into);
      await press(page, "Release");
      const link = await page.getByLabel("Link to the arena").inputValue();
      await cut();
      return await (await fetch(`${server.url}api/arenas/${link.split("/").at(-1)}`)).json();
    };
    assert.deepEqual((await release("")).params, params);
    await fetch(`${server.url}api/arenas`, {
      method: "POST",
      headers: { Authorization: `Bearer ${server.token}`, "Content-Type": "application/json" },
      body: JSON.stringify({ id: "running", model: "escape", params: { prey: 7 } }),
    }).then((response) => response.body.cancel());
    assert.deepEqual((await release("running")).params, { ...params, prey: 7 });
  });

  await t.step("the command's report fills a page of any width", async () => {
    await page.goto(`file://${folder.path}/evolve/report.html`);
    for (const width of [320, 550, 570, 760, 810]) {
      await page.setViewportSize({ width, height: 500 });
      const { shares, overflow } = await page.evaluate(() => ({
        overflow: document.documentElement.scrollWidth > innerWidth,
        shares: [...document.querySelectorAll("figure")].map((figure) => {
          const { left, width } = figure.getBoundingClientRect();
          const panels = [...figure.querySelectorAll(".plot-panel > svg")];
          return (Math.max(...panels.map((svg) => svg.getBoundingClientRect().right)) - left) /
            width;
        }),
      }));
      assert.ok(shares.length > 2 && !overflow, `at ${width} px`);
      assert.ok(shares.every((share) => share > 0.9 && share < 1.01), `${shares} at ${width} px`);
    }
  });

  assert.deepEqual(page.problems, []);
});
