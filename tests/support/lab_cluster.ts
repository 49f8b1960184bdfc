import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { connectNats } from "../../server/cluster/nats.ts";
import { QueueConnection } from "../../server/cluster/queue/mod.ts";
import { startNats } from "./nats.ts";
import { hoikArguments } from "./server.ts";
import { until } from "./until.ts";

const ODD_WORKER = fileURLToPath(new URL("./odd_worker.ts", import.meta.url));

/** Every file of a folder, to compare with another's. */
export const contents = (path) =>
  readdirSync(path).sort().map((name) => [name, Deno.readTextFileSync(`${path}/${name}`)]);

/** A NATS, a link to it, and processes that all end with it. */
export async function labCluster(options, startServers = startNats) {
  const nats = await startServers(options);
  const link = await QueueConnection.open(
    await connectNats(nats.options, "test"),
    nats.options.prefix,
  );
  const started = [];

  /** What the process writes is gathered in `text`. */
  function start(args) {
    const pipes = { stdin: "null", stdout: "piped", stderr: "piped" };
    const child = new Deno.Command(Deno.execPath(), { args, ...pipes }).spawn();
    const reading = [child.stdout, child.stderr].map(async (stream) => {
      for await (const text of stream.pipeThrough(new TextDecoderStream())) one.text += text;
    });
    const one = {
      text: "",
      pid: child.pid,
      over: false,
      signal: (name) => one.over || child.kill(name),
      says: (pattern) =>
        until(() => pattern.test(one.text)).catch(() => {
          throw new Error(`Never saw ${pattern} in:\n${one.text}`);
        }),
      async ended() {
        await until(() => one.over).catch(() => {
          throw new Error(`It did not end:\n${one.text}`);
        });
        await Promise.all(reading);
        return (await child.status).code;
      },
      stop: (name = "SIGKILL") => (one.signal(name), one.ended()),
    };
    child.status.then(() => one.over = true);
    started.push(one);
    return one;
  }
  const ready = async (one) => (await one.says(/Ready for lab jobs/), one);
  const hoik = (...args) => start(hoikArguments(args));

  return {
    nats,
    link,
    hoik,
    worker: (...args) => ready(hoik("worker", "--nats", nats.url, "--threads", "1", ...args)),
    oddWorker: (odd) =>
      ready(
        start(["run", "-A", "--quiet", ODD_WORKER, JSON.stringify({ nats: nats.options, ...odd })]),
      ),
    queues: () => link.manager.streams.names().next(),
    async [Symbol.asyncDispose]() {
      await Promise.all(started.map((one) => one.stop()));
      await link.close();
      await nats[Symbol.asyncDispose]();
    },
  };
}
