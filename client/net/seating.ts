import type { ClientMessage, Failure, Role, Seat } from "../../shared/protocol/messages.ts";
import { LatestRequest } from "./resend.ts";

/** Who a client says that it is, in its hello. */
export interface Identity {
  readonly role: Role;
  readonly name?: string;
  readonly resume?: string;
}

interface SeatingListener {
  send(message: ClientMessage): void;
  onSeat(seat: Seat | null): void;
  onQueue(place: number | null): void;
  /** Called with the name that waits for an answer, or with null once none does. */
  onRename(name: string | null): void;
}

/** The errors that answer a join. */
const JOIN_REFUSALS = ["players_full", "door_closed", "banned"];

/** Whether a client watches, waits for a seat or plays, and under what name, through any drop. */
export class Seating {
  identity: Identity;
  seat: Seat | null = null;
  queuePlace: number | null = null;
  pendingName: string | null = null;
  /** Whether the present connection has been given a seat. */
  #seated = false;
  readonly #rename = new LatestRequest();
  readonly #listener: SeatingListener;

  constructor(identity: Identity, listener: SeatingListener) {
    this.identity = identity;
    this.#listener = listener;
  }

  /** Whether the client is a player, or has asked to be. */
  get playing(): boolean {
    return this.identity.role === "player";
  }

  /** Whether the present connection has yet to hear if it gets the seat that it asked for. */
  get joining(): boolean {
    return this.playing && !this.#seated && this.queuePlace === null;
  }

  join(identity: Omit<Identity, "role">): void {
    if (this.playing) return;
    this.identity = { ...this.identity, ...identity, role: "player" };
    const { name, resume } = this.identity;
    // Sent even before the welcome, since the hello may already have gone out as a spectator's.
    this.#listener.send({ type: "join", name, resume });
  }

  refusesJoin({ reason }: Failure): boolean {
    return JOIN_REFUSALS.includes(reason) || (reason === "storage" && !this.#seated);
  }

  sit(seat: Seat): void {
    this.#seated = true;
    this.#setQueuePlace(null);
    this.identity = { role: "player", name: seat.name, resume: seat.resume };
    this.#setSeat(seat);
  }

  queue(place: number, resume = this.identity.resume): void {
    this.identity = { ...this.identity, resume };
    if (this.seat !== null) this.#setSeat(null);
    this.#setQueuePlace(place);
  }

  /** The `resume` stays, so that a later join finds the player's score, or their ban. */
  unseat(): void {
    this.identity = { ...this.identity, role: "spectator" };
    this.#setQueuePlace(null);
    this.askName(null);
    this.#setSeat(null);
  }

  /** Asks for a name in place of any that waits, or with null gives that one up. */
  askName(name: string | null): void {
    if (name === this.pendingName) return;
    this.#rename.replace();
    this.#listener.onRename(this.pendingName = name);
  }

  /** Takes the name that the server has for this player. */
  takeName(name: string): void {
    if (this.seat === null || name === this.seat.name) return;
    this.identity = { ...this.identity, name };
    this.#setSeat({ ...this.seat, name });
  }

  /** Call at each answer to a rename, whether it accepts or refuses. */
  renamed(name: string): void {
    this.takeName(name);
    if (this.#rename.settle()) this.askName(null);
  }

  /** Sends the name that waits, if this connection has a seat and has not had it. */
  flush(): void {
    const name = this.pendingName;
    if (name === null || !this.#seated) return;
    this.#rename.flush(() => this.#listener.send({ type: "rename", name }));
  }

  /** Call when the connection is lost. The seat stays, since the next one resumes it. */
  unsend(): void {
    this.#seated = false;
    this.#setQueuePlace(null);
    this.#rename.unsend();
  }

  #setSeat(seat: Seat | null): void {
    this.#listener.onSeat(this.seat = seat);
  }

  #setQueuePlace(place: number | null): void {
    if (place !== this.queuePlace) this.#listener.onQueue(this.queuePlace = place);
  }
}
