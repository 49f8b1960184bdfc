import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import {
  assertAccessible,
  launchBrowser,
  newVisitor,
  openArena,
  PHONE,
} from "../support/browser.ts";
import { copyOf } from "../support/data_folder.ts";
import { confirm, downloaded, press, unfold } from "../support/host_page.ts";
import { localServer } from "../support/local_server.ts";
import { Peer } from "../support/peer.ts";

Deno.test("a host at a phone undoes a flood, and reads, saves and deletes results", async () => {
  using data = copyOf(fileURLToPath(new URL("../fixtures/data_1_round", import.meta.url)));
  await using server = await localServer({ data: data.path });
  await server.patch({ settings: { doorClosed: false } });
  const flood = await Promise.all(Array.from({ length: 12 }, () => Peer.play(server)));
  await using browser = await launchBrowser([], { webgl: false });
  const visitor = await newVisitor(browser, { ...PHONE, deviceScaleFactor: 1 });
  const page = await openArena(visitor, `${server.url}#host=${server.token}`);

  await press(await unfold(page, "People"), "Undo a flood of players…");
  await page.getByRole("button", { name: /^Remove 1\d, keep 2$/ }).waitFor();
  await page.getByRole("button", { name: /^Remove 1\d, keep 2$/ }).tap();
  await Promise.all(flood.map((peer) => peer.closed()));

  const results = await unfold(page, "Results");
  await results.getByText("Round 1").tap();
  await results.getByRole("table", { name: "Round 1" }).getByRole("row", { name: "Sam won 11" })
    .waitFor();
  await assertAccessible(page);
  assert.equal(
    new TextDecoder().decode(await downloaded(page, "Download CSV")),
    "id,name,total,wins,saves,round 1\n1,Sam,11,1,0,11\n2,Sam 2,0,0,0,\n",
  );
  await press(results, "Delete results");
  await confirm(page, "Delete");
  await results.getByText("Nobody has played yet.").waitFor();
  assert.deepEqual(page.problems, []);
});
