/** Commands on a real terminal, which is then closed. */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "../../tools/programs.ts";
import { ROOT } from "../../tools/targets.ts";
import { startNats } from "../support/nats.ts";
import { Peer } from "../support/peer.ts";
import { startServer, tempFolder } from "../support/server.ts";
import { until } from "../support/until.ts";
import { command } from "./project.ts";

/** The terminal is made by util-linux's `script`. */
const ignore = Deno.build.os !== "linux" || findProgram("script") === undefined;
const LAUNCHERS = {
  "hoik": ["node", join(ROOT, "bin/hoik.js")],
  "deno task": [Deno.execPath(), "task", "--quiet", "--config", join(ROOT, "deno.json"), "hoik"],
};
const SERVE = ["serve", "--port", "0", "--data", "data"];
const ENDLESS_SWEEP = ["lab", "sweep", "--vary", "prey=20,21", "--seeds", "5000", "--threads", "1"];

/** Runs a command in a folder and on a terminal of its own, under a shell that notes its status. */
async function onTerminal(words) {
  const folder = tempFolder();
  const read = (name) => {
    const path = join(folder.path, name);
    return existsSync(path) ? Deno.readTextFileSync(path) : "";
  };
  const quoted = words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  const line = `trap : HUP TERM; echo $$ > group; ${quoted}; echo $? > status`;
  const terminal = command(folder.path, ["script", "-qfc", line, "screen"], { SHELL: "/bin/sh" })
    .spawn();
  const closed = terminal.output();
  const group = Number(await until(() => read("group")));
  const signal = (name) => {
    try {
      Deno.kill(-group, name);
    } catch { /* They have all ended. */ }
  };
  const text = () => read("screen") + read("nohup.out");
  return {
    path: folder.path,
    text,
    signal,
    says: (pattern) => until(() => pattern.exec(text())),
    ended: async () => Number(await until(() => read("status"))),
    /** Closes the terminal, and passes the hang-up on to the job as an interactive shell does. */
    async hangUp() {
      terminal.kill("SIGKILL");
      await closed;
      signal("SIGHUP");
    },
    async [Symbol.asyncDispose]() {
      signal("SIGKILL");
      await closed;
      folder[Symbol.dispose]();
    },
  };
}

async function listening(job) {
  const [, url, port] = await job.says(/Open +(\S+:(\d+)\/)[^]*Ctrl-C/);
  return { url, port: Number(port) };
}

for (const [name, launcher] of Object.entries(LAUNCHERS)) {
  Deno.test(`${name} serve under nohup outlives its terminal`, { ignore }, async () => {
    await using job = await onTerminal(["nohup", ...launcher, ...SERVE]);
    const guest = await Peer.join(await listening(job));
    await job.hangUp();
    await guest.watch(30);
    assert.equal(guest.code, null);
    job.signal("SIGTERM");
    assert.deepEqual([await guest.closed(), await job.ended()], [1001, 0]);
  });

  Deno.test(`${name} serve saves and stops when its terminal closes`, { ignore }, async () => {
    await using job = await onTerminal([...launcher, ...SERVE]);
    const server = await listening(job);
    const guest = await Peer.join(server);
    await guest.watch(10);
    const { tick } = await (await fetch(`${server.url}api/arenas/main/state`)).json();
    await job.hangUp();
    assert.deepEqual([await guest.closed(), await job.ended()], [1001, 0]);
    await using next = await startServer({ data: join(job.path, "data") });
    assert.ok(Number(/resumed at tick (\d+)/.exec(next.output.stdout)[1]) >= tick);
  });
}

Deno.test(
  "a relay, a worker and a sweep under nohup outlive their terminals",
  { ignore },
  async () => {
    await using nats = await startNats();
    const detach = (...words) =>
      onTerminal(["nohup", ...LAUNCHERS.hoik, ...words, "--nats", nats.url]);
    await using _server = await startServer({ args: ["--nats", nats.url] });
    await using relay = await detach("relay", "--port", "0");
    await using sweep = await detach("lab", "sweep", "--vary", "prey=20,21", "--steps", "10");
    await using worker = await detach("worker", "--threads", "1", "--nats-prefix", "other");
    const address = await listening(relay);
    await Promise.all([sweep.says(/Waiting for a worker/), worker.says(/Ready/)]);
    for (const job of [relay, sweep, worker]) await job.hangUp();

    await until(async () => (await fetch(`${address.url}healthz`, { method: "HEAD" })).ok);
    await using second = await detach(
      "lab",
      "sweep",
      "--vary",
      "prey=20",
      "--steps",
      "10",
      "--nats-prefix",
      "other",
    );
    await using _helper = await detach("worker", "--threads", "1");
    assert.deepEqual([await sweep.ended(), await second.ended()], [0, 0]);
    const guest = await Peer.join(address);
    await guest.watch(3);
    guest.socket.terminate();
  },
);

Deno.test("a worker and a sweep stop in order when their terminals close", { ignore }, async () => {
  await using nats = await startNats();
  await using worker = await onTerminal([...LAUNCHERS.hoik, "worker", "--nats", nats.url]);
  await using sweep = await onTerminal([...LAUNCHERS.hoik, ...ENDLESS_SWEEP]);
  await Promise.all([worker.says(/Ready/), sweep.says(/ of 10,000 runs/)]);
  for (const job of [worker, sweep]) await job.hangUp();
  assert.deepEqual([await worker.ended(), await sweep.ended()], [0, 1]);
});
