/** How long the examples take to compile, in a new process and in a new page. */
import * as esbuild from "esbuild";
import { provideChromium } from "../../../tools/chromium.ts";
import { launchBrowser, newVisitor } from "../../support/browser.ts";
import { EXAMPLES } from "../../support/examples.ts";
import { answerOf, denoScript, pathOf } from "../processes.ts";
import { median } from "../report.ts";

const SCRIPT = "language/compile_times.ts";
const NAMES = Object.keys(EXAMPLES);

/** Each example comes first in turn, while the compiler itself is cold, and then the others. */
async function rowsFor(place, rounds, compileTimes) {
  const [first, later] = [0, 1].map(() =>
    NAMES.map((name) => ({ label: `\`${name}\``, samples: [] }))
  );
  for (let run = 0; run < rounds * NAMES.length; run++) {
    const turns = NAMES.map((_, turn) => (run + turn) % NAMES.length);
    const times = await compileTimes(turns.map((example) => EXAMPLES[NAMES[example]]));
    turns.forEach((example, turn) =>
      (turn === 0 ? first : later)[example].samples.push(times[turn])
    );
  }
  return [["as its first", first], ["after another", later]].map(([when, series]) => ({
    measure: `Compiling the slowest example in ${place}, ${when}`,
    unit: "ms",
    ours: series.toSorted((a, b) => median(b.samples) - median(a.samples))[0],
    targets: [{ on: "value", atMost: 50 }],
  }));
}

async function rowsForPage(rounds) {
  const found = await provideChromium();
  if ("missing" in found) {
    console.error(`Skipped compiling in a page, because ${found.missing}.`);
    return [];
  }
  Deno.env.set("HOIK_CHROMIUM", found.path);
  const { outputFiles: [{ text }] } = await esbuild.build({
    entryPoints: [pathOf(SCRIPT)],
    ...{ bundle: true, minify: true, write: false, format: "esm" },
  });
  const page = `<!doctype html><title>Compile</title>`;
  await using server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) =>
      url.endsWith(".js")
        ? new Response(text, { headers: { "Content-Type": "text/javascript" } })
        : new Response(page, { headers: { "Content-Type": "text/html" } }),
  );
  await using browser = await launchBrowser();
  return await rowsFor("a page", rounds, async (sources) => {
    await using visitor = await newVisitor(browser);
    const tab = await visitor.newPage();
    await tab.goto(`http://127.0.0.1:${server.addr.port}/`);
    return await tab.evaluate(
      async ([script, sources]) => (await import(script)).compileTimes(sources),
      ["/compile_times.js", sources],
    );
  });
}

export const compile = {
  name: "compile",
  async run({ smoke }) {
    const rounds = smoke ? 1 : 3;
    return [
      ...await rowsFor("Deno", rounds, (sources) => answerOf(denoScript(SCRIPT), sources)),
      ...await rowsForPage(rounds),
    ];
  },
};
