/** The entry point of an arena's worker. */
import type { FromWorker, ToWorker } from "./calls.ts";
import { ArenaLoop } from "./loop.ts";

const scope = self as unknown as {
  onmessage(event: MessageEvent<ToWorker>): void;
  postMessage(message: FromWorker): void;
};

let loop: ArenaLoop;

scope.onmessage = ({ data }) => {
  if (data.type === "start") loop = new ArenaLoop(data, (message) => scope.postMessage(message));
  else if (data.type === "watch") loop.watch(data.demand);
  else loop.call(data.ticket, data.call);
};
