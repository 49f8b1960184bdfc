import { newWorker } from "../api/workers.ts";

/** Starts one of the lab's workers. `onTrouble` gets a sentence if it cannot load, or throws. */
export function startWorker(onTrouble: (problem: string) => void): Worker {
  const worker = newWorker("lab_worker.js");
  worker.onerror = ({ message }) =>
    onTrouble(
      message
        ? `A worker failed: ${message.replace(/^Uncaught \w*Error: /, "")}`
        : "A worker could not be loaded. Check the connection to the server, and try again.",
    );
  return worker;
}
