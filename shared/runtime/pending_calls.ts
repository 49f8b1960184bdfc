import type { Command } from "../arena/commands.ts";
import { type Call, isRead, type Receipt, refusalOf, type Reply } from "./calls.ts";
import type { ArenaLabels } from "./journal.ts";

export interface PendingCall {
  readonly call: Call;
  /** To be stored in the same transaction as the command, if that is accepted. */
  readonly labels?: ArenaLabels;
  reply(reply: Reply): void;
  abort?(): void;
}

const UNSURE = "This change was made but is not saved yet, and is lost if the server stops first.";

/** Calls that wait for their replies. A command's reply also waits for the disk, in order. */
export class PendingCalls {
  /** How many of the arena's commands are on the disk. */
  durable = 0;
  /** Why the disk does not take even the commands under way, if it does not. */
  stuck: string | null = null;
  readonly #open = new Map<number, PendingCall>();
  readonly #undo: (command: Command) => void;
  #reads: Receipt[] = [];
  readonly #commands: Receipt[] = [];
  #next = 0;

  /** @param undo Submits a command to the arena. */
  constructor(undo: (command: Command) => void) {
    this.#undo = undo;
  }

  /** Whether no call awaits its reply. */
  get settled(): boolean {
    return this.#open.size === 0;
  }

  /** Returns its number. */
  issue(pending: PendingCall): number {
    this.#open.set(this.#next, pending);
    return this.#next++;
  }

  /** The last labels that came with a command which these replies accept. */
  labelsIn(receipts: readonly Receipt[]): ArenaLabels | undefined {
    let labels: ArenaLabels | undefined;
    for (const [number, reply] of receipts) {
      if (reply === null) labels = this.#open.get(number)?.labels ?? labels;
    }
    return labels;
  }

  /** Takes in a tick's replies. None is given until `release`. */
  receive(receipts: readonly Receipt[]): void {
    for (const receipt of receipts) {
      const pending = this.#open.get(receipt[0]);
      if (pending) (isRead(pending.call) ? this.#reads : this.#commands).push(receipt);
    }
  }

  /** Gives every reply that need wait no longer. */
  release(): void {
    const waiting = this.stuck === null
      ? this.#commands.findIndex(([, , needs]) => needs > this.durable)
      : -1;
    const ready = this.#commands.splice(0, waiting < 0 ? Infinity : waiting).concat(this.#reads);
    this.#reads = [];
    for (const [number, reply, needs] of ready) {
      const pending = this.#open.get(number);
      this.#open.delete(number);
      pending?.reply(needs > this.durable ? this.#unsaved(pending.call as Command, reply) : reply);
    }
  }

  abort(): void {
    const calls = [...this.#open.values()];
    this.#open.clear();
    for (const { abort } of calls) abort?.();
  }

  /** The reply to a command that was applied, but that the disk did not take. */
  #unsaved(command: Command, reply: Reply): Reply {
    if (command.type === "join" && reply instanceof Object && "seat" in reply) {
      // Who they are was saved before they were first welcomed.
      if (reply.returned) return reply;
      this.#undo({ type: "leave", player: reply.seat.id, connection: command.connection });
      return refusalOf(command, "storage", this.stuck!);
    }
    return refusalOf(command, "storage", `${this.stuck} ${UNSURE}`);
  }
}
