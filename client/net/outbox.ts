import type { Answer, ClientMessage, Seat } from "../../shared/protocol/messages.ts";
import { ResendQueue } from "./resend.ts";

export type Request = Extract<ClientMessage, { seq: number }>;

/** The requests that must apply only once. The server knows a repeat by its number. */
export class Outbox extends ResendQueue<Request, Answer> {
  /**
   * Moves requests above the numbers that the player has used, here or elsewhere. One that may have
   * been applied already keeps its number.
   */
  renumber({ lastSeq, resume }: Seat): void {
    const waiting = [...this.pending.values()];
    this.pending.clear();
    this.last = Math.max(this.last, lastSeq);
    for (const entry of waiting) {
      if (!entry.sent && entry.sentAs !== resume) entry.request.seq = ++this.last;
      this.pending.set(entry.request.seq, entry);
    }
  }
}
