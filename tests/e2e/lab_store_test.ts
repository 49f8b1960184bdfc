import assert from "node:assert/strict";
import { assertAccessible, launchBrowser, newVisitor, openTab } from "../support/browser.ts";
import { downloaded, press } from "../support/host_page.ts";
import { startServer } from "../support/server.ts";
import { until } from "../support/until.ts";

const SWEEP = "#sweep&model=vicsek&set=prey=20&vary=noise=0:4:2&seeds=2&steps=20";
const CELLS = "label\tnoise\nZoë\t1\nBo\t2";

Deno.test("the lab keeps runs and rows on the device", async (t) => {
  await using server = await startServer({ args: ["--set", "prey=5"] });
  await using browser = await launchBrowser(["--disable-gpu", "--disable-3d-apis"]);
  const visitor = await newVisitor(browser);
  const lab = `${server.url}lab`;
  let page = await openTab(visitor, lab + SWEEP);
  const sees = (words) => page.getByText(words).waitFor();
  const listed = () => page.locator(".lab-stored li");
  const holds = (cells) =>
    page.waitForFunction((cells) => document.querySelector("textarea")?.value === cells, cells);
  /** Calls a function in the page with the named stores, in one transaction. */
  const inStores = (names, work) =>
    page.evaluate(`new Promise((done) => indexedDB.open("hoik-lab:/").onsuccess = ({ target }) => {
      const names = ${
      JSON.stringify(names)
    }, change = target.result.transaction(names, "readwrite");
      const requests = (${work})(...names.map((name) => change.objectStore(name)));
      change.oncomplete = () => done(requests?.map(({ result }) => result));
    })`);

  await t.step("results outlast a reload and an example, and lend their runs", async () => {
    await press(page, "Run");
    await sees("Done: 6 runs in");
    const runs = await downloaded(page, "runs.csv");
    await page.reload();
    await sees("Done: 6 runs, 6 of them from stored results");
    await page.getByText("Evolve an escape").click();
    await listed().nth(1).waitFor();
    await page.reload();
    await sees(/Stopped at \d+ of 420 runs/);
    await listed().getByText("sweep over noise").click();
    await sees("Done: 6 runs, 6 of them");
    assert.deepEqual(await downloaded(page, "runs.csv"), runs);
    await page.getByLabel("Seeds").fill("3");
    await press(page, "Run");
    await sees("Done: 9 runs, 6 of them");
    await assertAccessible(page);
  });

  await t.step("rows outlast a change of model or design, a reload and the tab", async () => {
    await page.getByLabel("Settings").selectOption("rows");
    await page.locator("textarea").fill(CELLS);
    await page.getByLabel("Model").selectOption("yard");
    await holds(CELLS);
    await page.getByLabel("Settings").selectOption("lhs");
    await page.getByLabel("Model").selectOption("vicsek");
    await page.getByLabel("Settings").selectOption("rows");
    await holds(CELLS);
    const tooLongForTheAddress = `${CELLS}\n# ${"x".repeat(40_000)}`;
    await page.locator("textarea").fill(tooLongForTheAddress);
    await inStores(["draft"], () => {});
    // The reload is held back until the address has caught up with the form.
    await page.route(/lab$/, async (route) => {
      await until(() => !page.url().includes("#sweep"));
      await route.continue();
    });
    await page.reload();
    await holds(tooLongForTheAddress);
    assert.deepEqual(page.problems, []);
    await page.close();
    page = await openTab(visitor, lab);
    await holds(tooLongForTheAddress);
    await sees("Done: 9 runs, 9 of them");
  });

  await t.step("runs by other code are computed again, and the page says why", async () => {
    await inStores(["runs"], (runs) => {
      runs.getAll().onsuccess = ({ target }) => {
        runs.clear();
        for (const run of target.result) runs.put({ ...run, key: `${run.key.slice(0, -1)}x` });
      };
    });
    await page.reload();
    await sees("9 runs from other code");
    await sees("Stopped at 0 of 9 runs");
    await press(page, "Continue");
    await sees("Done: 9 runs in");
  });

  await t.step("past either limit, those opened longest ago go", async () => {
    const ids = async () => (await inStores(["experiments"], (all) => [all.getAllKeys()]))[0];
    await inStores(["experiments"], (all) => {
      for (let n = 0; n < 99; n++) {
        all.put({ id: `old${n}`, title: "Old", done: 1, tasks: 1, bytes: 0, openedAt: n });
      }
    });
    await page.reload();
    await sees("Done: 9 runs, 9 of them");
    const kept = await ids();
    assert.ok(kept.length === 100 && !kept.includes("old1") && kept.includes("old2"));
    await inStores(["experiments"], (all) => {
      all.put({ id: "large", title: "Large", done: 1, tasks: 1, bytes: 250e6, openedAt: 100 });
    });
    await page.reload();
    await sees("Done: 9 runs, 9 of them");
    assert.equal((await ids()).length, 3);
  });

  await t.step("one experiment can be deleted, or everything", async () => {
    page.on("dialog", (dialog) => dialog.accept());
    await listed().first().getByRole("button", { name: /^Delete/ }).click();
    await listed().nth(2).waitFor({ state: "detached" });
    await sees("Choose an example");
    await press(page, "Delete all");
    await page.locator(".lab-stored").waitFor({ state: "detached" });
    const stores = ["experiments", "designs", "runs", "draft", "cells"];
    const counts = await inStores(stores, (...all) => all.map((store) => store.count()));
    assert.deepEqual(counts, [0, 0, 0, 0, 0]);
    assert.deepEqual(page.problems, []);
  });

  await t.step("a store of version 1 opens", async () => {
    const fixture = new URL("../fixtures/lab/browser_store_1.json", import.meta.url);
    await inStores(
      ["experiments", "designs", "draft", "cells"],
      `(experiments, designs, draft, cells) => {
        const stored = ${Deno.readTextFileSync(fixture)};
        experiments.put(stored.experiment);
        designs.put(stored.design, stored.experiment.id);
        draft.put(stored.draft, "latest");
        cells.put(stored.cells, "latest");
      }`,
    );
    page = await openTab(visitor, lab);
    await holds("prey\n7");
    await sees("Stopped at 0 of 2 runs");
  });

  await t.step("where storage is barred, the lab runs and says so", async () => {
    const barred = await newVisitor(browser);
    await barred.route(/lab(_worker)?\.js$/, async (route) => {
      const bar =
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') };";
      const source = await (await fetch(route.request().url())).text();
      await route.fulfill({ contentType: "text/javascript", body: bar + source });
    });
    page = await openTab(barred, lab + SWEEP);
    await press(page, "Run");
    await sees("Done: 6 runs in");
    await sees("New runs are not kept on this device");
    assert.deepEqual(page.problems, []);
  });
});
