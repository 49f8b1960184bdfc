import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { run } from "../../shared/lab/run.ts";
import {
  assertAccessible,
  launchBrowser,
  newVisitor,
  openArena,
  openTab,
  PHONE,
  until,
} from "../support/browser.ts";
import { untilText } from "../support/game_page.ts";
import { chooseFile, confirm, downloaded, press, unfold } from "../support/host_page.ts";
import { tablesIn } from "../support/lessons.ts";
import { startServer } from "../support/server.ts";

const QUESTION = "هل يبقى النظام؟";

Deno.test("a teacher writes a lesson in Arabic, and a phone runs a point of its curve", async (t) => {
  await using server = await startServer();
  await using browser = await launchBrowser([], { webgl: false });
  const calm = { reducedMotion: "reduce", deviceScaleFactor: 1 };
  const host = await openArena(
    await newVisitor(browser, calm),
    `${server.url}#host=${server.token}`,
  );
  const dialog = host.getByRole("dialog");
  const box = (label) => dialog.getByLabel(label, { exact: true });
  const add = async (type) => {
    await box("Type of a new step").selectOption(type);
    await press(dialog, "Add a step");
  };

  await t.step("a draft outlasts a reload, and a mistake opens its step", async () => {
    await press(host, "Teach a lesson");
    await press(dialog, "New lesson");
    await box("Title").fill("درس");
    await dialog.locator("summary").click();
    await box("Language tag").fill("ar");
    await box('"Run my point" in that language').fill("ابدأ");
    await add("vote");
    await box("Question").fill(QUESTION);
    await box("Options, one on each line").fill("نعم\nلا\n");
    await add("curve");
    await box("World").selectOption("vicsek");
    await box("Parameters").fill("prey = 64, speed=0.1");
    await box("Parameter to vary").selectOption("noise");
    await box("Seconds").fill("5");
    await box("Show beside it").selectOption({ label: `Vote: ${QUESTION}` });
    await host.reload();
    await press(host, "Teach a lesson");
    await press(dialog, "Go on with your unsaved lesson");
    await press(dialog, "Save");
    await dialog.getByText('Step 3: This curve needs "measure".').waitFor();
    await assertAccessible(host);
    await box("Measure").selectOption("polarization");
    await press(dialog, "Save");
    await dialog.getByText("Saved.").waitFor();
  });

  await t.step("its file can be imported, and either copy deleted", async () => {
    const file = await downloaded(host, "Download");
    await press(dialog, "Close");
    await chooseFile(
      host,
      "Import a file",
      "broken.json",
      Buffer.from('{"steps": [{"type": "vot"}]}'),
    );
    await dialog.getByText(/Line 1.*Did you mean "vote"/).waitFor();
    await chooseFile(host, "Import a file", "lesson.json", Buffer.from(file));
    const own = dialog.getByRole("listitem", { name: "درس" });
    await press(own.nth(1), "Delete");
    await press(host.getByRole("dialog", { name: /^Delete/ }), "Delete");
    await own.nth(1).waitFor({ state: "detached" });
    await press(own, "Start");
  });

  await press(host, "Next");
  const phone = await openTab(await newVisitor(browser, { ...PHONE, ...calm }), server.url);
  await t.step(
    "a latecomer lands on the question, and Eyes up takes it away for a while",
    async () => {
      await phone.getByRole("button", { name: "لا" }).tap();
      await phone.getByText("✓ Sent").waitFor();
      const direction = (
        heading,
      ) => [getComputedStyle(heading).direction, heading.closest("[lang]").lang];
      assert.deepEqual(await phone.getByRole("heading", { name: QUESTION }).evaluate(direction), [
        "rtl",
        "ar",
      ]);
      await press(host, "Eyes up");
      await phone.getByRole("heading", { name: "Eyes up" }).waitFor();
      assert.ok(
        !await phone.locator(".viewport").isVisible() &&
          !await phone.locator(".ballot").isVisible(),
      );
      await assertAccessible(phone);
    },
  );

  await t.step("the phone's point is what the lab gives for its value and seed", async () => {
    await press(host, "Next");
    await phone.getByRole("button", { name: "ابدأ" }).tap();
    await phone.locator(".own-run").waitFor();
    await phone.locator(".curve .own").waitFor();
    await assertAccessible(phone);
    await until(host, () => hoik.state.lesson.value.plots[0].series[0].points.length === 1);
    assert.ok((await phone.locator("svg.curve").boundingBox()).height > 200);
    const { answers: [vote, point] } = tablesIn(await downloaded(host, "Download the tables"));
    const params = { prey: 64, speed: 0.1, noise: point.value };
    const { metrics } = run({ model: "vicsek", params, seed: point.seed, steps: 150, burnIn: 0 });
    assert.deepEqual([vote.answer, Number(point.answer)], ["لا", metrics.polarization]);
  });

  await t.step("the class's data is deleted from the panel", async () => {
    await press(await unfold(host, "Results"), "Delete this class's data");
    await confirm(host, "Delete for good");
    await untilText(host.locator(".host"), /Teach a lesson.*Nobody has played yet/);
    await phone.locator(".lesson").waitFor({ state: "detached" });
    assert.deepEqual(
      [...host.problems, ...phone.problems].filter((text) => !/status of 400/.test(text)),
      [],
    );
  });
});
