/** The entry point of an arena's worker. */
import { InputError } from "../../shared/engine/errors.ts";
import { ALL_MODELS } from "../../shared/models/registry.ts";
import { openArena } from "../../shared/runtime/open_arena.ts";
import { TickLoop } from "../../shared/runtime/tick_loop.ts";
import { SYSTEM_CLOCK } from "../clock.ts";
import { screen } from "../screening/screen.ts";
import { TurnTimeout } from "../threads/turn_timeout.ts";
import { WorkerThreadPool } from "../threads/worker_pool.ts";
import type { FromWorker, ToWorker } from "./worker_messages.ts";

const scope = self as unknown as {
  onmessage(event: MessageEvent<ToWorker>): void;
  postMessage(message: FromWorker, transfer: Transferable[]): void;
  close(): void;
};

const pool = new WorkerThreadPool(1);
let timeout: TurnTimeout;
let loop: TickLoop;
let ended = false;

function post(message: FromWorker): void {
  const checkpoint = "batch" in message ? message.batch?.checkpoint : undefined;
  scope.postMessage(message, checkpoint ? [checkpoint.bytes.buffer] : []);
}

/** The worker ends itself, since only it can end its pool. */
function end(last: FromWorker): void {
  ended = true;
  pool.close();
  post(last);
  scope.close();
}

function survive(work: () => void): void {
  if (ended) return;
  try {
    work();
  } catch (error) {
    const reason = error instanceof InputError ? error.reason : undefined;
    end({ type: "failed", message: (error as Error)?.message ?? String(error), reason });
  }
}

function handle(message: ToWorker): void {
  switch (message.type) {
    case "start": {
      const { options, pulse } = message;
      pool.threads = options.threads;
      pool.hangMs = options.hangMs;
      timeout = new TurnTimeout(pulse, options.hangMs);
      const attempt = (turn: () => void) => survive(() => timeout.run(turn));
      const host = { clock: SYSTEM_CLOCK, models: ALL_MODELS, pool, screen };
      const opened = timeout.finish(openArena(options, host));
      loop = new TickLoop(options, opened, { ...host, post, attempt });
      return post(loop.started);
    }
    case "threads":
      pool.threads = message.count;
      return;
    case "stop": {
      let batch;
      timeout.run(() => batch = loop.stop(message.save));
      return end({ type: "stopped", batch });
    }
    default:
      return loop.receive(message);
  }
}

scope.onmessage = ({ data }) => survive(() => handle(data));
