import { clearImmediate, setImmediate } from "node:timers";
import { serialize } from "node:v8";
import { HANG_LOOKS, HangWatch } from "./hang_watch.ts";
import { decodeBatch, type MessageBatch } from "./message_batch.ts";
import { type Addressed, type FromSlot, RUNNING, TICKING, WORDS } from "./worker_messages.ts";
import type { ThreadSetup, ToSlot } from "./worker_messages.ts";

/** A message that follows another this closely waits for the rest of the event loop's turn. */
const CROWDED_MS = 1;

/** A loop, as its thread knows it. */
export interface ThreadUser {
  receive(message: FromSlot): void;
  /** Its slot is gone through no fault of its own, with whatever it had not reported. */
  displace(): void;
}

export interface ThreadOptions {
  /** The worker's entry point. */
  readonly worker: URL;
  /** How long one turn may take before the arena counts as hung. */
  readonly hangMs: number;
}

/** The main thread's end of a worker that runs tick loops. It ends with its last loop. */
export class LoopThread<User extends ThreadUser> {
  /** By slot. */
  readonly users: Map<number, User> = new Map();
  readonly #worker: Worker;
  readonly #inbox: MessagePort;
  readonly #words = new Int32Array(new SharedArrayBuffer(4 * WORDS));
  readonly #watch: HangWatch;
  readonly #timer: ReturnType<typeof setInterval>;
  readonly #onEnd: () => void;
  /** The slots that have yet to start. */
  readonly #opening = new Set<number>();
  #slots = 0;
  #outbox: Addressed<ToSlot>[] = [];
  #urgent = false;
  #sentAt = -Infinity;
  #immediate: ReturnType<typeof setImmediate> | undefined;
  #ended = false;

  constructor({ worker, hangMs }: ThreadOptions, onEnd: () => void) {
    const { port1, port2 } = new MessageChannel();
    this.#inbox = port1;
    this.#onEnd = onEnd;
    this.#watch = new HangWatch(this.#words, hangMs);
    this.#timer = setInterval(() => this.#look(hangMs), hangMs / HANG_LOOKS);
    this.#worker = new Worker(worker, { type: "module", name: "arenas" });
    this.#worker.onmessage = ({ data }) => this.#receive(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#abandon(event.message, () => true);
    };
    const setup: ThreadSetup = { inbox: port2, words: this.#words, hangMs };
    this.#worker.postMessage(setup, [port2]);
  }

  /** Whether it has been in one turn for a while. */
  get stalled(): boolean {
    return this.#watch.stalled;
  }

  /** Starts a loop, and returns its slot. */
  add(user: User, start: Extract<ToSlot, { type: "start" }>): number {
    const slot = ++this.#slots;
    this.users.set(slot, user);
    this.#opening.add(slot);
    this.post(slot, start, true);
    return slot;
  }

  /** @param urgent Wakes the thread even if it is ticking. Otherwise its next tick is soon enough. */
  post(slot: number, message: ToSlot, urgent: boolean): void {
    this.#urgent ||= urgent;
    if (this.#ended || this.#outbox.push([slot, message]) > 1) return;
    if (performance.now() - this.#sentAt >= CROWDED_MS) queueMicrotask(() => this.#flush());
    else this.#immediate = setImmediate(() => this.#flush());
  }

  #flush(): void {
    if (this.#ended || this.#outbox.length === 0) return;
    // As one buffer, since `receiveMessageOnPort` visits every element of whatever it is given.
    this.#inbox.postMessage(new Uint8Array(serialize(this.#outbox)).buffer);
    if (this.#urgent || Atomics.load(this.#words, TICKING) === 0) this.#worker.postMessage(null);
    this.#outbox = [];
    this.#urgent = false;
    this.#sentAt = performance.now();
  }

  #receive(batch: MessageBatch): void {
    // Serving readers can take until the next tick, which these calls would then miss.
    this.#flush();
    for (const [slot, message] of decodeBatch(batch)) this.#deliver(slot, message);
  }

  #deliver(slot: number, message: FromSlot): void {
    const user = this.users.get(slot);
    const { type } = message;
    if (type === "lost") return this.#abandon("A message was lost.", () => false);
    if (type === "started") this.#opening.delete(slot);
    else if (type !== "tick" && type !== "load") this.#remove(slot);
    user?.receive(message);
  }

  #remove(slot: number): void {
    this.users.delete(slot);
    this.#opening.delete(slot);
    if (this.users.size === 0) this.#end();
  }

  #look(hangMs: number): void {
    const hung = this.#watch.look();
    const running = Atomics.load(this.#words, RUNNING);
    if (hung) {
      this.#abandon(`It hung for ${hangMs / 1000} s within one tick.`, (slot) => slot === running);
    } else if (this.stalled) {
      // Those that have not started have nothing to lose, and need not wait to see how it ends.
      for (const slot of [...this.#opening].filter((slot) => slot !== running)) {
        const user = this.users.get(slot)!;
        this.post(slot, { type: "stop", save: false }, true);
        this.#remove(slot);
        user.displace();
      }
    }
  }

  #abandon(message: string, toBlame: (slot: number) => boolean): void {
    const users = [...this.users];
    this.users.clear();
    this.#end();
    for (const [slot, user] of users) {
      if (toBlame(slot)) user.receive({ type: "failed", message });
      else user.displace();
    }
  }

  /** A worker that is stuck goes on until its timeout cuts it off, but is no longer heard. */
  #end(): void {
    if (this.#ended) return;
    this.#ended = true;
    clearInterval(this.#timer);
    if (this.#immediate) clearImmediate(this.#immediate);
    this.#inbox.close();
    this.#worker.terminate();
    this.#onEnd();
  }
}
