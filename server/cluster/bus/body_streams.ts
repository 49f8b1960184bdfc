import { Buffer } from "node:buffer";
import { type Bus, unreachable } from "./bus.ts";
import type { BodyChunk } from "./messages.ts";

const PORTION_BYTES = 256 << 10;
/** A body that nobody has pulled for this long is given up. */
const IDLE_MS = 120_000;
/** Longer than a route waits for the bytes of one chunk. */
const PULL_MS = 120_000;

interface BodyStream {
  readonly source: AsyncIterator<Uint8Array>;
  readonly onPull?: () => void;
  timer?: ReturnType<typeof setTimeout>;
}

/** Bodies on their way between processes. The reader pulls, so none is held whole on the way. */
export class BodyStreams {
  readonly #bus: Bus;
  readonly #streams = new Map<number, BodyStream>();
  #next = 0;

  constructor(bus: Bus) {
    this.#bus = bus;
    bus.on("pull", (id) => this.take(id));
    bus.on("drop", (id) => this.drop(id));
  }

  /** Returns the number under which another process can pull `body`. */
  offer(body: AsyncIterable<Uint8Array>, onPull?: () => void): number {
    this.#streams.set(this.#next, { source: body[Symbol.asyncIterator](), onPull });
    return this.#next++;
  }

  /** The next chunk of a body that was offered here. */
  async take(id: number): Promise<BodyChunk> {
    const spool = this.#streams.get(id);
    if (spool === undefined) throw unreachable();
    spool.onPull?.();
    clearTimeout(spool.timer);
    Deno.unrefTimer(spool.timer = setTimeout(() => this.drop(id), IDLE_MS));
    const chunks: Uint8Array[] = [];
    for (let length = 0; length < PORTION_BYTES;) {
      const { done, value } = await spool.source.next().catch(() => {
        this.drop(id);
        throw unreachable();
      });
      if (done) return this.drop(id), { bytes: Buffer.concat(chunks), done };
      chunks.push(value);
      length += value.length;
    }
    return { bytes: Buffer.concat(chunks), done: false };
  }

  drop(id: number): void {
    const spool = this.#streams.get(id);
    this.#streams.delete(id);
    clearTimeout(spool?.timer);
    spool?.source.return?.().catch(() => {});
  }

  /** A body that another process has offered, from a chunk that has come already, if one has. */
  async *pull(node: string, id: number, first?: BodyChunk): AsyncGenerator<Uint8Array> {
    const next = () => this.#bus.ask(node, "pull", id, AbortSignal.timeout(PULL_MS));
    let chunk = first;
    try {
      for (chunk ??= await next();; chunk = await next()) {
        if (chunk.bytes.length > 0) yield chunk.bytes;
        if (chunk.done) return;
      }
    } finally {
      if (!chunk?.done) this.#bus.tell(node, "drop", id);
    }
  }
}
