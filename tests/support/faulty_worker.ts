/** A loop thread, with faults that a test can set off. */
import "../../server/arenas/worker.ts";
import { Arena } from "../../shared/arena/arena.ts";

const { apply, advance } = Arena.prototype;

Arena.prototype.apply = function (command) {
  if (command.type === "throw") throw new Error("Thrown on purpose.");
  // No timeout interrupts this. It lasts until the test gives the lock up.
  if (command.waitFor) Deno.openSync(command.waitFor, { write: true }).lockSync(true);
  if (command.type === "stall") {
    // As if the machine stood still while the thread was sending.
    const { postMessage } = self;
    self.postMessage = () => {
      self.postMessage = postMessage;
      for (;;);
    };
    return null;
  }
  if (command.type !== "hang") return apply.call(this, command);
  // The lock lasts as long as this worker does.
  Deno.openSync(command.lock, { write: true }).lockSync(true);
  for (;;);
};

Arena.prototype.advance = function (onStep) {
  if (this.settings.roundSeconds === 13) throw new Error("Unlucky.");
  // Far slower than its model says.
  const end = this.settings.roundSeconds === 17 ? performance.now() + 25 : 0;
  while (performance.now() < end);
  advance.call(this, onStep);
};
