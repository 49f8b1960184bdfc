import { hostname } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { InputError } from "../../shared/engine/errors.ts";
import { TaskPool } from "../../shared/lab/pool.ts";
import { CURRENT_CODE } from "../../shared/lab/task_code.ts";
import { TASK_KINDS } from "../../shared/lab/task_kinds.ts";
import { connectNats } from "../cluster/nats.ts";
import { startWorker } from "../lab/start_worker.ts";
import { log } from "../log.ts";
import { VERSION } from "../version.ts";
import type { Command } from "./command.ts";
import { LOG_FLAGS, setUpLog } from "./log_flags.ts";
import { NATS_FLAGS, natsOptions } from "./nats_flags.ts";
import { interrupted } from "./signals.ts";
import { threadCount } from "./world_flags.ts";

const DEFAULT_DRAIN = 20;
/** One Ctrl-C comes twice within this long, from the terminal and from the launcher. */
const ECHO_MS = 1000;

export const workerCommand: Command = {
  name: "worker",
  summary: "Do the runs of lab commands that were given the same --nats.",
  flags: {
    ...NATS_FLAGS,
    threads: { value: "N", help: "Runs to do at once. No result changes. Default: all cores." },
    drain: {
      value: "SECONDS",
      help: `When stopped, hand back runs not done in this long. Default: ${DEFAULT_DRAIN}.`,
    },
    ...LOG_FLAGS,
  },
  examples: ["hoik worker --nats nats://127.0.0.1:4222 --threads 4"],
  async run(given) {
    setUpLog(given);
    const options = natsOptions(given);
    if (options === undefined) throw new InputError("A worker needs --nats URL.");
    const threads = threadCount(given);
    const drain = given.integer("drain", 0, 86_400) ?? DEFAULT_DRAIN;
    const name = `${hostname()}/${Deno.pid}`;

    const stop = new AbortController();
    const stopped = interrupted().then(() => stop.abort());
    const nats = await connectNats(options, `hoik worker ${name}`, stop.signal).catch((error) => {
      if (!stop.signal.aborted) throw error;
    });
    if (!nats) return;
    const { QueueConnection, QueueWorker } = await import("../cluster/queue/mod.ts");
    const link = await QueueConnection.open(nats, options.prefix, stop.signal).catch((error) => {
      if (!stop.signal.aborted) throw error;
    });
    if (!link) return;
    using pool = new TaskPool(threads, startWorker);
    const worker = new QueueWorker(link, {
      name,
      threads,
      code: [...CURRENT_CODE],
      kinds: TASK_KINDS.map(({ name }) => name),
      perform: (task, signal) => pool.perform(task, signal),
    });
    try {
      await nats.flush().catch(() => {/* It listens again once NATS is back. */});
      log.info({ worker: name, threads, version: VERSION }, "Ready for lab jobs.");
      await Promise.race([stopped, worker.broken]);
      const hurried = delay(ECHO_MS).then(interrupted);
      if (worker.running > 0) {
        const advice = "Stop it again to hand them back now.";
        log.info({ runs: worker.running }, `Finishing its runs, for up to ${drain} s. ${advice}`);
      }
      await Promise.race([worker.drain(), delay(1000 * drain), hurried]);
      log.info({ handedBack: worker.running }, "Stopped.");
    } finally {
      worker.close();
      await link.close();
    }
  },
};
