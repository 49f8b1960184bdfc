import type { Answer, Player } from "../protocol/messages.ts";

/** A client has far fewer requests than this in flight when its connection drops. */
const REMEMBERED_ANSWERS = 128;

/** A player, as the arena keeps them. */
export class Member {
  score = 0;
  /** The first tick at which they may place. */
  readyAt = 0;
  lastSeq = 0;
  /** The connection that speaks for them, or null since the tick `leftAt`. */
  connection: number | null = null;
  leftAt = 0;
  readonly #accepted = new Map<number, Answer>();
  #forgottenSeq = -1;

  constructor(
    readonly id: number,
    readonly key: string,
    readonly colour: number,
    public name: string,
  ) {}

  /** What everyone may know. */
  describe(): Player {
    const { id, name, colour, score } = this;
    return { id, name, colour, score, online: this.connection !== null };
  }

  /** The answer to a request that may have been applied before, or null for a new one. */
  earlierAnswer(seq: number): Answer | null {
    const answer = this.#accepted.get(seq);
    if (answer !== undefined || seq > this.#forgottenSeq) return answer ?? null;
    const message = `That request is too old. Number new ones from ${this.lastSeq + 1}.`;
    return { type: "rejected", seq, reason: "stale", message };
  }

  /** Answers a request, and keeps the answer for when the request is sent again. */
  accept(seq: number, id: number, tick: number): Answer {
    const answer: Answer = { type: "accepted", seq, id, tick };
    this.#accepted.set(seq, answer);
    this.lastSeq = Math.max(this.lastSeq, seq);
    if (this.#accepted.size > REMEMBERED_ANSWERS) {
      const [oldest] = this.#accepted.keys();
      this.#accepted.delete(oldest);
      this.#forgottenSeq = Math.max(this.#forgottenSeq, oldest);
    }
    return answer;
  }
}
