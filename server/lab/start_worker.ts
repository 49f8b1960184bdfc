import { LAB_WORKER } from "../files.ts";

/** Starts a thread for a `TaskPool`. */
export function startWorker(name = "lab"): Worker {
  return new Worker(LAB_WORKER, { type: "module", name });
}
