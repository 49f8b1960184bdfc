import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { findProgram } from "../../../tools/programs.ts";
import { ROOT } from "../../../tools/targets.ts";
import { tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

/** `script` gives a command a terminal. */
const ignore = Deno.build.os !== "linux" || !findProgram("script") || !findProgram("node");
const PACKAGE = `node "${join(ROOT, "bin/hoik.js")}"`;
const TASK = `"${Deno.execPath()}" run -A --quiet "${join(ROOT, "tools/hoik.ts")}"`;

/** Starts `serve` at a terminal, where the only browser is a script that notes its arguments. */
async function serve(launcher, { more = "", env = {} } = {}) {
  const folder = tempFolder();
  const [browser, noted, data] = ["xdg-open", "noted", "da ta"].map((name) =>
    join(folder.path, name)
  );
  Deno.writeTextFileSync(browser, `#!/bin/sh\necho "$@" >> "${noted}"\n`, { mode: 0o755 });
  const PATH = `${folder.path}:${dirname(findProgram("node"))}:/usr/bin:/bin`;
  const child = new Deno.Command("script", {
    args: ["-qec", `${launcher} serve --port 0 --data "${data}" ${more}`, "/dev/null"],
    clearEnv: true,
    env: {
      ...{
        PATH,
        HOME: Deno.env.get("HOME"),
        TMPDIR: folder.path,
        DISPLAY: "none",
        BROWSER: browser,
      },
      ...{
        XDG_CURRENT_DESKTOP: "X-Generic",
        XDG_DATA_DIRS: folder.path,
        XDG_DATA_HOME: folder.path,
      },
      ...env,
    },
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  let output = "";
  const reading = (async () => {
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) output += text;
  })();
  await until(() => output.includes("Ctrl-C"));
  let stopping;
  const stop = () =>
    stopping ??= (async () => {
      const keys = child.stdin.getWriter();
      await keys.write(Uint8Array.of(3));
      await Promise.all([reading, child.status]);
      await keys.close().catch(() => {});
    })();
  return {
    output,
    page: join(data, "open-as-host.html"),
    noted: () => existsSync(noted) ? Deno.readTextFileSync(noted) : "",
    stop,
    [Symbol.asyncDispose]: () => stop().finally(folder[Symbol.dispose]),
  };
}

Deno.test(
  "at a terminal, a browser gets a private file that leads to the host link",
  { ignore },
  async () => {
    for (const launcher of [PACKAGE, TASK]) {
      await using server = await serve(launcher);
      await until(() => server.noted() !== "");
      assert.equal(server.noted(), `${server.page}\n`);
      assert.equal(Deno.statSync(server.page).mode & 0o777, 0o600);
      const [, link] = /Host link +(\S+)/.exec(server.output);
      assert.ok(Deno.readTextFileSync(server.page).includes(`content="0;url=${link}"`));
      await server.stop();
      assert.equal(existsSync(server.page), false);
    }
  },
);

Deno.test("no browser opens with --no-open, in CI, over SSH, with no screen or into a pipe", {
  ignore,
}, async () => {
  const cases = [
    { more: "--no-open" },
    { env: { CI: "true" } },
    { env: { SSH_CONNECTION: "a" } },
    { env: { DISPLAY: "" } },
    { more: "| cat" },
  ];
  for (const options of cases) {
    await using server = await serve(PACKAGE, options);
    assert.doesNotMatch(server.output, /opening in your browser/);
    assert.equal(existsSync(server.page), false);
    await server.stop();
    assert.equal(server.noted(), "");
  }
});
