/** The entry point of the storage worker, so that only this thread ever waits for the disk. */
import { type Rpc, serve } from "../../shared/runtime/rpc.ts";
import { type StoreEvent, StoreWriter, type WriterOptions } from "./writer.ts";

/** The worker serves `open`, and after that the writer's methods. */
export interface StoreMethods extends StoreWriter {
  open(options: WriterOptions): void;
}

const parent: Rpc<{ receive(event: StoreEvent): void }> = serve(self, {
  open(options: WriterOptions) {
    parent.methods = new StoreWriter(options, (event) => parent.notify("receive", event));
  },
});
