/** How a lab command hands its runs to workers. */
import { InputError } from "../../shared/engine/errors.ts";
import { connectNats } from "../cluster/nats.ts";
import type { QueueExecutor } from "../cluster/queue/executor.ts";
import { sayAboveProgress } from "../lab/progress.ts";
import type { Flag, ParsedArgs } from "./command.ts";
import { NATS_FLAGS, natsOptions } from "./nats_flags.ts";

const DEFAULT_ACK_WAIT = 30;

export const QUEUE_FLAGS: Readonly<Record<string, Flag>> = {
  ...NATS_FLAGS,
  nats: { value: "URL", help: 'Have "hoik worker" processes on this NATS do the runs.' },
  "ack-wait": {
    value: "SECONDS",
    help: `Give a silent worker's runs to another after this long. Default: ${DEFAULT_ACK_WAIT}.`,
  },
};

export interface OpenQueue extends AsyncDisposable {
  readonly executor: QueueExecutor;
}

/** The queue that `QUEUE_FLAGS` ask for, if any. */
export async function openQueue(given: ParsedArgs): Promise<OpenQueue | undefined> {
  const options = natsOptions(given);
  const ackWaitMs = 1000 * (given.integer("ack-wait", 1, 3600) ?? DEFAULT_ACK_WAIT);
  if (options === undefined) {
    if (given.has("ack-wait")) throw new InputError("--ack-wait needs --nats URL.");
    return undefined;
  }
  const { QueueConnection, QueueExecutor } = await import("../cluster/queue/mod.ts");
  const link = await QueueConnection.open(await connectNats(options, "hoik lab"), options.prefix);
  const executor = await QueueExecutor.open(link, { ackWaitMs, say: sayAboveProgress });
  return {
    executor,
    async [Symbol.asyncDispose]() {
      await link.close(executor.close());
    },
  };
}
