import type { Bus } from "../bus/bus.ts";
import {
  type OriginMessage,
  type RelayedPacket,
  type RelayMessage,
  type Sequenced,
  SILENT_HEARTBEATS,
} from "../bus/messages.ts";

export interface LinkListener {
  message(message: OriginMessage): void;
  packet(relayed: RelayedPacket): void;
  /** Something was lost. Nothing more comes from this link. */
  broken(): void;
}

let links = 0;

/** A relay's end of a link to one arena. It delivers every message in order, or reports a break. */
export class OriginLink {
  readonly #id = ++links;
  readonly #bus: Bus;
  readonly #node: string;
  readonly #arena: string;
  readonly #listener: LinkListener;
  /** The run of the arena and its latest packet. Null until the server has sent the standing. */
  #stream: { epoch: string; number: number } | null = null;
  #sent = 0;
  #heard = 0;
  #silence = 0;

  constructor(bus: Bus, node: string, arena: string, listener: LinkListener) {
    this.#bus = bus;
    this.#node = node;
    this.#arena = arena;
    this.#listener = listener;
    this.send({ type: "open" });
  }

  get open(): boolean {
    return this.#stream !== null;
  }

  send(body: RelayMessage): void {
    const message = { arena: this.#arena, link: this.#id, number: this.#sent++, body };
    this.#bus.tell(this.#node, "up", message);
  }

  receive({ link, number, after, body }: Sequenced<OriginMessage>): void {
    if (link !== this.#id) return;
    if (body.type === "end") {
      return body.why === "lost" ? this.#listener.broken() : this.#listener.message(body);
    }
    if (body.type === "opened") {
      this.#stream = { epoch: body.standing.arena.epoch, number: body.beat };
    }
    // An answer must not be given without the packet that shows what it changed.
    if (number !== this.#heard++ || after !== this.#stream?.number) return this.#listener.broken();
    this.#silence = 0;
    this.#listener.message(body);
  }

  receivePacket(relayed: RelayedPacket): void {
    const stream = this.#stream;
    if (stream === null) return;
    if (relayed.epoch !== stream.epoch || relayed.number !== ++stream.number) {
      this.#listener.broken();
    } else this.#listener.packet(relayed);
  }

  /** Call at each heartbeat. */
  visit(): void {
    if (++this.#silence > SILENT_HEARTBEATS) this.#listener.broken();
  }
}
