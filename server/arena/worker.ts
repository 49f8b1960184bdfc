/** The entry point of an arena's worker. */
import { WorkerCrew } from "../threads/crew.ts";
import type { FromWorker, ToWorker } from "./calls.ts";
import { ArenaLoop } from "./loop.ts";

const scope = self as unknown as {
  onmessage(event: MessageEvent<ToWorker>): void;
  postMessage(message: FromWorker): void;
};

const crew = new WorkerCrew(1);
let loop: ArenaLoop;

scope.onmessage = ({ data }) => {
  if (data.type === "start") loop = new ArenaLoop(data, crew, (reply) => scope.postMessage(reply));
  else if (data.type === "threads") crew.threads = data.count;
  else if (data.type === "watch") loop.watch(data.demand);
  else loop.call(data.ticket, data.call);
};
