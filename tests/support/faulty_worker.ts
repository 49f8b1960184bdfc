/** An arena's worker, with faults that a test can set off. */
import "../../server/arenas/worker.ts";
import { Arena } from "../../shared/arena/arena.ts";

const { apply, advance } = Arena.prototype;

Arena.prototype.apply = function (command) {
  if (command.type === "throw") throw new Error("Thrown on purpose.");
  if (command.type !== "hang") return apply.call(this, command);
  // The lock lasts as long as this worker does.
  Deno.openSync(command.lock, { write: true }).lockSync(true);
  for (;;);
};

Arena.prototype.advance = function (onStep) {
  if (this.settings.roundSeconds === 13) throw new Error("Unlucky.");
  advance.call(this, onStep);
};
