/**
 * A worker process that is unlike `hoik worker` in the ways that its one argument says, in JSON. It
 * answers a task with its input, and logs each that it starts. An input may ask for more:
 * `{wait}` takes until SIGUSR1, `{ms}` that long, and `{fatal}` kills the process.
 */
import { setTimeout as delay } from "node:timers/promises";
import { connectNats } from "../../server/cluster/nats.ts";
import { QueueConnection, QueueWorker } from "../../server/cluster/queue/mod.ts";

const { nats, ...odd } = JSON.parse(Deno.args[0]);
let released = Promise.withResolvers();
Deno.addSignalListener("SIGUSR1", () => {
  released.resolve();
  released = Promise.withResolvers();
});

const link = await QueueConnection.open(await connectNats(nats, "odd worker"), nats.prefix);
new QueueWorker(link, {
  name: "odd",
  threads: 1,
  code: ["usual"],
  kinds: ["echo"],
  async perform({ key, input }, signal) {
    console.error(`started ${key}`);
    if (input.fatal) Deno.kill(Deno.pid, "SIGKILL");
    if (input.ms) await delay(input.ms);
    signal.addEventListener("abort", () => console.error(`aborted ${key}`));
    if (input.wait) await released.promise;
    return { ok: true, result: input };
  },
  ...odd,
});
await link.nats.flush();
console.error("Ready for lab jobs.");
