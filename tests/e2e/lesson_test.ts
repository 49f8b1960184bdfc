import assert from "node:assert/strict";
import { connect } from "../../client/connect.ts";
import { WHY_FLOCK } from "../../shared/lesson/shipped/why_flock.ts";
import {
  assertAccessible,
  editArena,
  eventually,
  launchBrowser,
  newVisitor,
  openArena,
  openTab,
  PHONE,
  until,
} from "../support/browser.ts";
import { textOf, untilText } from "../support/game_page.ts";
import { confirm, downloaded, press } from "../support/host_page.ts";
import { tablesIn } from "../support/lessons.ts";
import { startServer, tempFolder } from "../support/server.ts";

const BOTS = 28;
const { steps } = WHY_FLOCK;

Deno.test("a teacher gives why-flock by keyboard, and the server is killed half way", async (t) => {
  using folder = tempFolder();
  await using running = new AsyncDisposableStack();
  let server = running.use(await startServer({ data: folder.path }));
  await using browser = await launchBrowser([], { webgl: false });
  const calm = { reducedMotion: "reduce", deviceScaleFactor: 1 };
  const desk = await newVisitor(browser, { ...calm, viewport: { width: 1024, height: 768 } });
  const host = await openArena(desk, `${server.url}#host=${server.token}`);
  const projector = await openArena(desk, `${server.url}?view=projector`);
  const phone = await openTab(await newVisitor(browser, { ...PHONE, ...calm }), server.url);
  const [sheet, slide] = [phone.locator(".lesson"), projector.locator(".slide")];
  const bots = [];
  /** What everyone has said, as "step player answer", and each trial's figures as they were shown. */
  const [said, shown] = [[], new Map()];
  const view = () => bots[0].roster.lesson;
  const enter = async (page, name) => {
    await page.getByRole("button", { name, exact: true }).first().focus();
    await page.keyboard.press("Enter");
  };

  async function look() {
    for (const page of [phone, projector, host]) await assertAccessible(page);
    const fits = (part) =>
      part.scrollHeight <= part.clientHeight + 1 && part.scrollWidth <= part.clientWidth;
    if (await slide.count() > 0) assert.ok(await slide.evaluate(fits), "The slide is cut off.");
    assert.ok(await sheet.evaluate((part) => part.scrollWidth <= part.clientWidth));
    for (const page of [phone, projector]) {
      assert.doesNotMatch(await page.content(), /Real \d|Expect/);
    }
  }
  async function untilStep(step) {
    for (const page of [host, phone, projector]) {
      await until(
        page,
        (step) => hoik.client.status === "live" && hoik.state.lesson.value?.step === step,
        step,
      );
    }
    await eventually(() =>
      bots.every((bot) => bot.status === "live" && bot.roster.lesson?.step === step)
    );
  }
  async function botsAnswer(step, valueOf, wordsOf = (value) => value) {
    await Promise.all(bots.map(async (bot, number) => {
      assert.equal((await bot.answer(view(), valueOf(number))).type, "notebook");
      said.push(`${step + 1} ${bot.seat.id} ${wordsOf(valueOf(number))}`);
    }));
    await phone.getByText("✓ Sent").waitFor();
    await untilText(slide, new RegExp(`${BOTS + 1}/${BOTS + 1} answered`));
  }
  const phoneId = () => phone.evaluate(() => hoik.client.seat.id);

  const PLAY = {
    async vote(step, { options }) {
      await enter(phone, options[1]);
      said.push(`${step + 1} ${await phoneId()} ${options[1]}`);
      await botsAnswer(step, (number) => number % 4 % 3, (option) => options[option]);
      assert.equal(view().votes, undefined);
      await enter(host, "Show the votes");
      await untilText(slide, new RegExp(`${options[0]} 14 ${options[1]} 8 ${options[2]} 7`));
    },
    async write(step) {
      await phone.getByLabel("Your answer").focus();
      await phone.keyboard.type("<b>Stay</b> in the middle");
      await phone.reload();
      await until(phone, () => document.querySelector("textarea")?.value.endsWith("middle"));
      await enter(phone, "Send");
      said.push(`${step + 1} ${await phoneId()} <b>Stay</b> in the middle`);
      await botsAnswer(step, (number) => `Antwort ${number}, "größer"`);
      assert.doesNotMatch(await textOf(slide), /Antwort|Stay/);
      const register = host.locator(".teaching .fold");
      if (await register.getAttribute("open") === null) {
        await register.locator("summary").press("Enter");
      }
      await enter(host, "Show the answer of Ada Phone");
      await enter(host, "Show the answer of Real 3");
      await untilText(slide, /<b>Stay<\/b> in the middle Antwort 3,/);
    },
    async trial(step, { id, game, title }) {
      await eventually(() => view().phase === "running");
      if (id === "confusing") {
        await server.stop("SIGKILL");
        server = running.use(await startServer({ data: folder.path, port: server.port }));
        await eventually(() => bots[0].interruption === "lost");
        await untilStep(step);
        assert.equal(view().phase, "running");
      }
      if (game) await until(phone, () => hoik.state.me.value.prey !== undefined);
      await look();
      await editArena(server, { settings: { speed: 4 } });
      const steering = setInterval(() => {
        for (const bot of game ? bots : []) {
          const prey = bot.roster.players.get(bot.seat.id).prey;
          if (prey !== undefined) bot.steer("prey", prey, Math.cos(prey), Math.sin(prey));
        }
      }, 200);
      await eventually(() => view().phase === "done").finally(() => clearInterval(steering));
      shown.set(title, view().charts.flatMap(({ rows }) => rows.map(({ value }) => value)));
      await untilText(
        slide,
        game ? /Times caught a minute/ : /Flockers.*Loners.*What we predicted/,
      );
      await sheet.locator(".findings").waitFor();
    },
    compare: () => untilText(slide, /Every strike succeeds.*Crowds confuse.*A mouthful at once/),
    eyes: () => phone.locator(".viewport").waitFor({ state: "hidden" }),
  };

  await t.step("one button starts it, and the class comes in", async () => {
    await enter(host, "Teach a lesson");
    await host.getByRole("listitem", { name: WHY_FLOCK.title }).waitFor();
    await assertAccessible(host);
    await enter(host, "Start");
    await host.getByRole("checkbox", { name: /^Ask for real names/ }).press("Space");
    await phone.getByLabel("Your real name").fill("Ada Phone");
    await phone.keyboard.press("Enter");
    await phone.getByText("✓ Sent").waitFor();
    for (let number = 0; number < BOTS; number++) {
      const bot = await connect(server.url, {
        role: "player",
        name: `Bot ${number}`,
        timeout: 45_000,
      });
      bots.push(running.adopt(bot, () => bot.close()));
      await bot.giveRealName(`Real ${number}`);
    }
    await untilText(slide, new RegExp(`${BOTS + 1} here`));
    await untilText(host.locator(".notes"), /count matches your class/);
    await look();
  });

  for (const [step, spec] of [...steps.entries()].slice(1)) {
    const passed = await t.step(`${spec.type}: ${spec.title}`, async () => {
      await enter(host, "Next");
      await untilStep(step);
      assert.ok((await textOf(sheet)).includes(spec.title));
      await PLAY[spec.type]?.(step, spec);
      await look();
    });
    if (!passed) return;
  }

  await t.step("Back shows a trial's result, and does not run it again", async () => {
    const gulping = steps.findIndex(({ id }) => id === "gulping");
    for (let step = steps.length - 2; step >= gulping; step--) {
      await host.keyboard.press("PageUp");
      await untilStep(step);
    }
    assert.equal(view().phase, "done");
    await host.getByLabel("Step", { exact: true }).selectOption(`${steps.length - 1}`);
    await untilStep(steps.length - 1);
  });

  await t.step("the tables say what happened, and a pupil keeps only their own part", async () => {
    const { rounds, players, answers } = tablesIn(await downloaded(host, "Download the tables"));
    assert.deepEqual(
      answers.map((row) => `${row.step} ${row.player} ${row.answer}`).sort(),
      said.sort(),
    );
    assert.deepEqual(
      players.map((row) => [row["real name"], row.answers, row.trials]),
      ["Ada Phone", ...bots.map((_, number) => `Real ${number}`)].map((name) => [name, "5", "4"]),
    );
    const byTitle = Map.groupBy(rounds, ({ title }) => title);
    assert.deepEqual(
      [...byTitle].map(([title, rows]) => [title, rows.map(({ value }) => +value)]),
      [...shown],
    );
    assert.deepEqual(
      [...byTitle.values()].map(([{ condition, players }]) => [condition, players]),
      [
        ["predators=12 confusion=0", "29"],
        ["predators=12", "29"],
        ["", "29"],
        ["predators=12 confusion=0 gulp=on", "29"],
      ],
    );
    assert.ok(players.slice(1).every((row) => Number(row["round 1"]) > 0));

    const summary = new TextDecoder().decode(await downloaded(phone, "Save my summary"));
    assert.match(summary, /Ada Phone[^]*&lt;b&gt;Stay[^]*Round 1, survive[^]*Crowds confuse/);
    assert.doesNotMatch(summary, /Real \d|Antwort/);
  });

  await t.step("at the end everyone plays freely again", async () => {
    await press(host, "End the lesson");
    await confirm(host, "End");
    await sheet.waitFor({ state: "detached" });
    await until(phone, () => !hoik.state.arena.value.settings.locked);
    const unexpected = (page) =>
      page.problems.filter((text) => !/ERR_CONNECTION|WebSocket|ERR_EMPTY/.test(text));
    assert.deepEqual([host, phone, projector].flatMap(unexpected), []);
  });
});
