import type { LessonRequest, Noted } from "../../shared/protocol/messages.ts";

/** Keeps a player's requests of the lesson until they are answered. Each is safe to send again. */
export class Tickets {
  readonly #open = new Map<
    number,
    { readonly request: LessonRequest; settle(outcome: Noted["outcome"]): void; sent: boolean }
  >();
  #last = 0;

  add(make: (ticket: number) => LessonRequest): Promise<Noted["outcome"]> {
    const request = make(++this.#last);
    return new Promise((settle) =>
      this.#open.set(request.ticket, { request, settle, sent: false })
    );
  }

  /** Sends the requests that this connection has not had. */
  flush(send: (request: LessonRequest) => void): void {
    for (const entry of this.#open.values()) {
      if (!entry.sent) send(entry.request);
      entry.sent = true;
    }
  }

  /** Call when the connection is lost. */
  unsend(): void {
    for (const entry of this.#open.values()) entry.sent = false;
  }

  settle({ ticket, outcome }: Pick<Noted, "ticket" | "outcome">): void {
    this.#open.get(ticket)?.settle(outcome);
    this.#open.delete(ticket);
  }

  abandon(): void {
    const outcome = {
      type: "error",
      reason: "closed",
      message: "The connection has ended.",
    } as const;
    for (const ticket of this.#open.keys()) this.settle({ ticket, outcome });
  }
}
