/**
 * Typed method calls between a thread and its worker, in both directions. Calls start in the order
 * they were made, and one that returns no promise is answered before the next starts.
 *
 * @example
 * // In the worker:
 * const methods = { add: (a: number, b: number) => a + b };
 * export type Adder = typeof methods;
 * serve(self, methods);
 * // In its parent:
 * const sum = await new WorkerRpc<Adder>(worker).call("add", 1, 2);
 */
import { InputError } from "../engine/errors.ts";

/** A worker, a worker's global scope or a message port. */
export interface Port {
  postMessage(message: unknown, transfer: Transferable[]): void;
  onmessage: ((event: MessageEvent) => void) | null;
}

type Args<Method> = Method extends (...args: infer Args) => unknown ? Args : never;
type Result<Method> = Method extends (...args: never) => infer Result ? Awaited<Result> : never;

/** A request with no id gets no reply. Only an `InputError` has a `reason`. */
type Message =
  | { id?: number; method: PropertyKey; args: unknown[] }
  | { id: number; result: unknown }
  | { id: number; error: { message: string; stack?: string; reason?: string } };

const transfers = new WeakMap<object, Transferable[]>();

/** Marks an argument or a result, so that these parts of it are moved and not copied. */
export function transfer<T extends object>(value: T, parts: (Transferable | ArrayBufferLike)[]): T {
  transfers.set(value, parts as Transferable[]);
  return value;
}

/** One end of a connection. `Remote` has the methods of the other end. */
export class Rpc<Remote> {
  readonly #port: Port;
  readonly #pending = new Map<
    number,
    { resolve(value: never): void; reject(error: Error): void }
  >();
  #nextId = 0;
  #closedBy: Error | null = null;

  /** @param methods What the other end may call. */
  constructor(port: Port, public methods: object = {}) {
    this.#port = port;
    port.onmessage = ({ data }) => this.#receive(data);
  }

  get closed(): boolean {
    return this.#closedBy !== null;
  }

  /** Rejects with what the method throws. An `InputError` keeps its class and its reason. */
  call<M extends keyof Remote>(method: M, ...args: Args<Remote[M]>): Promise<Result<Remote[M]>> {
    return new Promise((resolve, reject) => {
      if (this.#closedBy !== null) throw this.#closedBy;
      const id = this.#nextId++;
      this.#post({ id, method, args }, args);
      this.#pending.set(id, { resolve, reject });
    });
  }

  /** Calls a method and wants no reply. What it throws is uncaught at the other end. */
  notify<M extends keyof Remote>(method: M, ...args: Args<Remote[M]>): void {
    this.#post({ method, args }, args);
  }

  /** Sends and receives no more. Open calls and later ones reject with the first error given. */
  close(error: Error = new Error("The worker was stopped.")): void {
    this.#closedBy ??= error;
    for (const { reject } of this.#pending.values()) reject(this.#closedBy);
    this.#pending.clear();
  }

  #post(message: Message, values: unknown[]): void {
    if (this.closed) return;
    this.#port.postMessage(message, values.flatMap((one) => transfers.get(one as object) ?? []));
  }

  #receive(message: Message): void {
    if (this.closed) return;
    if ("method" in message) return this.#answer(message.method, message.args, message.id);
    const { resolve, reject } = this.#pending.get(message.id)!;
    this.#pending.delete(message.id);
    if ("result" in message) return resolve(message.result as never);
    const { message: text, stack, reason } = message.error;
    const error = reason === undefined ? new Error(text) : new InputError(text, reason);
    reject(Object.assign(error, stack && { stack }));
  }

  #answer(method: PropertyKey, args: unknown[], id?: number): void {
    const invoke = () => Reflect.apply(Reflect.get(this.methods, method), this.methods, args);
    if (id === undefined) return void invoke();
    const succeed = (result: unknown) => this.#post({ id, result }, [result]);
    const fail = (error: unknown) => {
      const { message, stack } = error instanceof Error ? error : new Error(String(error));
      const reason = error instanceof InputError ? error.reason : undefined;
      this.#post({ id, error: { message, stack, reason } }, []);
    };
    try {
      const result = invoke();
      if (result instanceof Promise) result.then(succeed).catch(fail);
      else succeed(result);
    } catch (error) {
      fail(error);
    }
  }
}

/** The worker's end of the connection to its parent. `scope` is the worker's `self`. */
export function serve<Parent>(scope: object, methods: object): Rpc<Parent> {
  return new Rpc(scope as Port, methods);
}

export interface WorkerOptions {
  /** What the worker may call. */
  readonly methods?: object;
  /**
   * Called if the worker throws outside a call, or cannot load, for which a browser gives no
   * message. Returns the error that its calls reject with.
   */
  onCrash?(message?: string): Error;
}

/** The parent's end. Closing it terminates the worker, and a worker that crashes closes it. */
export class WorkerRpc<Remote> extends Rpc<Remote> {
  readonly #worker: Worker;

  constructor(worker: Worker, { methods, onCrash }: WorkerOptions = {}) {
    super(worker, methods);
    this.#worker = worker;
    worker.onerror = (event) => {
      event.preventDefault();
      if (this.closed) return;
      const { message } = event;
      this.close(onCrash?.(message) ?? new Error(`A worker failed: ${message ?? "cannot load"}`));
    };
  }

  override close(error?: Error): void {
    super.close(error);
    this.#worker.terminate();
  }
}
