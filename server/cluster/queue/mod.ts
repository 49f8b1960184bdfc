/** The lab's work queue. It loads the NATS client, so import it only once `--nats` is given. */
export { QueueExecutor } from "./executor.ts";
export { QueueConnection } from "./connection.ts";
export { QueueWorker } from "./worker.ts";
