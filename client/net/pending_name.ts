/** Keeps the name that a player has asked for until the server has answered, through any drop. */
export class PendingName {
  #name: string | null = null;
  /** Whether it has gone out on the present connection. */
  #sent = false;
  /** Renames that went out on the present connection, and have no answer yet. */
  #unanswered = 0;

  /** @param onChange Called with the name that waits, or with null once none does. */
  constructor(private readonly onChange: (name: string | null) => void) {}

  get name(): string | null {
    return this.#name;
  }

  /** Asks for a name in place of any that waits, or with null gives that one up. */
  set(name: string | null): void {
    if (name === this.#name) return;
    this.#name = name;
    this.#sent = false;
    this.onChange(name);
  }

  /** Sends the name, if this connection has not had it. */
  flush(send: (name: string) => void): void {
    if (this.#name === null || this.#sent) return;
    this.#sent = true;
    this.#unanswered++;
    send(this.#name);
  }

  /** Call when the connection is lost. */
  unsend(): void {
    this.#sent = false;
    this.#unanswered = 0;
  }

  /** Call at each answer, whether it accepts or refuses. */
  settle(): void {
    if (--this.#unanswered === 0 && this.#sent) this.set(null);
  }
}
