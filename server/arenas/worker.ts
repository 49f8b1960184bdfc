/** The entry point of a loop thread. */
import { LoopHost } from "./loop_host.ts";
import type { MessageBatch } from "./message_batch.ts";
import type { ThreadSetup } from "./worker_messages.ts";

const scope = self as unknown as {
  onmessage(event: MessageEvent<ThreadSetup>): void;
  postMessage(batch: MessageBatch, transfer: Transferable[]): void;
};

scope.onmessage = ({ data: setup }) => {
  const host = new LoopHost(setup, (batch, transfer) => scope.postMessage(batch, transfer));
  scope.onmessage = () => host.wake();
  host.wake();
};
