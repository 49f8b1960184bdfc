/** The two ways in which a request outlasts a dropped connection. */

/** A request that has no reply yet. */
export interface Pending<Request, Reply> {
  readonly request: Request;
  settle(reply: Reply): void;
  /** Whether it has gone out on the present connection. */
  sent: boolean;
  /** The `resume` of the seat that it last went out under. */
  sentAs?: string;
}

/** Numbers requests, and sends each once a connection until the reply with its number comes. */
export class ResendQueue<Request, Reply> {
  protected readonly pending = new Map<number, Pending<Request, Reply>>();
  protected last = 0;

  /** @param make Makes the request that has this number. */
  add(make: (number: number) => Request): Promise<Reply> {
    const number = ++this.last;
    const request = make(number);
    return new Promise((settle) => this.pending.set(number, { request, settle, sent: false }));
  }

  /** Sends the requests that this connection has not had. */
  flush(send: (request: Request) => void, resume: string | undefined): void {
    for (const entry of this.pending.values()) {
      if (entry.sent) continue;
      entry.sent = true;
      entry.sentAs = resume;
      send(entry.request);
    }
  }

  /** Call when the connection is lost. */
  unsend(): void {
    for (const entry of this.pending.values()) entry.sent = false;
  }

  /** Hands on a reply, and returns its request if that was still waiting. */
  settle(number: number, reply: Reply): Request | undefined {
    const entry = this.pending.get(number);
    this.pending.delete(number);
    entry?.settle(reply);
    return entry?.request;
  }

  /** Settles all that wait with a reply of the caller's. */
  abandon(reply: (number: number) => Reply): void {
    for (const number of this.pending.keys()) this.settle(number, reply(number));
  }
}

/**
 * Tracks a request that replaces the one before it, such as a name or a vote. Replies have no
 * number, and come in order.
 */
export class LatestRequest {
  /** Whether the latest has gone out on the present connection. */
  #sent = false;
  /** Those that went out on the present connection, and have no reply yet. */
  #unanswered = 0;

  /** Call when there is a new one to send. */
  replace(): void {
    this.#sent = false;
  }

  /** Calls `send` unless this connection has had the latest. */
  flush(send: () => void): void {
    if (this.#sent) return;
    this.#sent = true;
    this.#unanswered++;
    send();
  }

  /** Call when the connection is lost. */
  unsend(): void {
    this.#sent = false;
    this.#unanswered = 0;
  }

  /** Call at each reply. Returns whether it is the one to the latest. */
  settle(): boolean {
    return --this.#unanswered === 0 && this.#sent;
  }
}
