/** The entry point of a thread that helps with a kernel. It runs until its pool is closed. */
import { instantiate } from "../../shared/engine/thread_pool.ts";
import { awaitChange, CLOSED, drain, type HelperSetup, queueOf } from "./control.ts";
import { TurnTimeout } from "./turn_timeout.ts";

/** A guard costs too much for one task, so it covers a shift of them. */
const SHIFT_MS = 500;

const scope = self as unknown as { onmessage(event: MessageEvent<HelperSetup>): void };

scope.onmessage = ({ data: { control, thread, module, memory, hangMs } }) => {
  const queue = queueOf(thread);
  const work = instantiate(module, memory);
  const guard = hangMs === undefined ? null : new TurnTimeout(new Int32Array(1), hangMs);
  const open = () => Atomics.load(control, queue) !== CLOSED;
  const shift = () => {
    for (const end = performance.now() + SHIFT_MS; open() && performance.now() < end;) {
      drain(control, thread, work);
      awaitChange(control, queue, 0, SHIFT_MS);
    }
  };
  while (open()) {
    try {
      if (guard === null) shift();
      else guard.run(shift);
    } catch { /* If it was cut off within a chunk, the owner hangs and is dealt with. */ }
    awaitChange(control, queue, 0);
  }
};
