/** The entry point of the storage worker, so that only this thread ever waits for the disk. */
import type { History } from "../../shared/arena/history.ts";
import { InputError } from "../../shared/engine/errors.ts";
import { type Notice, StoreWriter, type WriterOptions } from "./writer.ts";

export interface Request {
  /** Null if no answer is wanted. */
  readonly ticket: number | null;
  readonly method: "open" | keyof StoreWriter;
  readonly args: unknown[];
}

export type FromStore =
  | Notice
  | { readonly type: "done"; readonly ticket: number; readonly result: unknown }
  | {
    readonly type: "failed";
    readonly ticket: number;
    readonly message: string;
    /** Present for an `InputError`. */
    readonly reason?: string;
  };

const scope = self as unknown as {
  onmessage(event: MessageEvent<Request>): void;
  postMessage(message: FromStore, transfer?: ArrayBufferLike[]): void;
};

let writer: StoreWriter;

function perform({ method, args }: Request): unknown {
  if (method !== "open") return Reflect.apply(writer[method], writer, args);
  writer = new StoreWriter(args[0] as WriterOptions, (notice) => scope.postMessage(notice));
}

scope.onmessage = ({ data }) => {
  const { ticket } = data;
  if (ticket === null) return void perform(data);
  try {
    const result = perform(data);
    // Handed over, since the main thread would stand still while it copied them.
    const large = data.method === "history" ? (result as History).checkpoints : [];
    scope.postMessage({ type: "done", ticket, result }, large.map(({ buffer }) => buffer));
  } catch (error) {
    const reason = error instanceof InputError ? error.reason : undefined;
    scope.postMessage({ type: "failed", ticket, message: (error as Error).message, reason });
  }
};
