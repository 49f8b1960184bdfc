import { newWorker } from "../api/workers.ts";

/** Starts one of the lab's workers. */
export function startWorker(): Worker {
  return newWorker("lab_worker.js");
}

/** A sentence on a worker that threw this message, or that could not load and so gave none. */
export function describeCrash(message?: string): string {
  return message
    ? `A worker failed: ${message.replace(/^Uncaught \w*Error: /, "")}`
    : "A worker could not be loaded. Check the connection to the server, and try again.";
}

/** Each worker holds its own copy of the engine, which a phone has little room for. */
const MAX_WORKERS = 16;

/** How many workers a pool has. With more than two cores, one is left for the page. */
export function workerCount(): number {
  const cores = navigator.hardwareConcurrency || 2;
  return Math.min(MAX_WORKERS, cores > 2 ? cores - 1 : cores);
}
