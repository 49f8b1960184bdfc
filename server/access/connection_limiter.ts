import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { CROWDED } from "../../shared/runtime/close_reasons.ts";
import type { Activity } from "../../shared/runtime/session.ts";
import { endWithError, HttpError } from "../http_error.ts";
import { type Caller, networkOf } from "./caller.ts";
import type { GatewayLimits } from "./limits.ts";
import { MultiMap } from "./multi_map.ts";

const RETRY_SECONDS = 5;

/**
 * Decides which socket is evicted first. `pending` has not said hello, `greeted` awaits its welcome, and
 * `idle` has its stream off.
 */
export type SocketState = "pending" | Activity;

/** One kind of browser or program at one address. */
function partyOf({ address, kind }: Caller): string {
  return `${address} ${kind}`;
}

/** Counts connections, and decides who gives way when there are too many. */
export class ConnectionLimiter {
  readonly #limits: GatewayLimits;
  /** By address. */
  readonly #pending = new MultiMap<Duplex>();
  readonly #sockets = new MultiMap<Duplex>();
  /** By party: all sockets, those that would lose nothing, those that wait, those that watch. */
  readonly #parties = new MultiMap<Duplex>();
  readonly #spare = new MultiMap<Duplex>();
  readonly #greeted = new MultiMap<Duplex>();
  readonly #watching = new MultiMap<Duplex>();
  /** Plain connections between requests, oldest first, and from when each counts as idle. */
  readonly #resting = new Map<Duplex, number>();
  readonly #evictors = new WeakMap<Duplex, () => void>();

  constructor(limits: GatewayLimits) {
    this.#limits = limits;
  }

  /**
   * Counts a new connection. Past the limit, the longest idle one goes, or if none is idle the
   * address with the most loses its stalest.
   */
  connect(line: Socket): void {
    const pending = this.#pending;
    line.once("close", () => this.release(line));
    pending.add(networkOf(line.remoteAddress ?? "") ?? "", line);
    if (pending.size <= this.#limits.maxPending) return;
    const [[resting, idleAt] = []] = this.#resting;
    const idle = resting !== undefined && idleAt! <= performance.now();
    this.#evict(idle ? resting : pending.oldest(pending.largest())!);
  }

  /** Notes that a request is answered. Without another in `graceMs`, its connection is idle. */
  rest(line: Duplex, graceMs: number): void {
    this.#resting.delete(line);
    if (this.#pending.has(line)) this.#resting.set(line, performance.now() + graceMs);
  }

  /** Notes a request, which puts its connection last in the line to give way. */
  touch({ address, line }: Caller): void {
    this.#resting.delete(line);
    if (this.#pending.has(line)) this.#pending.add(address, line);
  }

  /** Stops counting a connection: it has closed, or is the host's. */
  release(line: Duplex): void {
    for (const groups of [this.#pending, this.#sockets, this.#parties]) groups.delete(line);
    this.#resting.delete(line);
    this.#unmark(line);
  }

  /** Counts a connection as a WebSocket. Throws a 429 or 503 if nobody can make room for it. */
  claim(caller: Caller): void {
    const { maxSockets, maxSocketsPerAddress } = this.#limits;
    const { address, line } = caller;
    const crowd = this.#sockets.count(address);
    if (crowd >= maxSocketsPerAddress && !this.#makeRoom(caller, `${address} `, crowd)) {
      const message = `Your address already has its ${maxSocketsPerAddress} connections.`;
      throw new HttpError(429, "too_many_sockets", message, RETRY_SECONDS);
    }
    if (this.#sockets.size >= maxSockets && !this.#makeRoom(caller, "", maxSockets)) {
      const message = `This server has its ${maxSockets} connections.`;
      throw new HttpError(503, "server_full", message, RETRY_SECONDS);
    }
    this.#sockets.add(address, line);
    this.#parties.add(partyOf(caller), line);
    this.mark(caller, "pending");
  }

  /** Says how a socket takes its leave if it has to give way. */
  onEviction({ line }: Caller, evict: () => void): void {
    this.#evictors.set(line, evict);
  }

  mark(caller: Caller, use: SocketState): void {
    const { line } = caller;
    if (!this.#sockets.has(line)) return;
    if (use !== "pending" && use !== "greeted") this.#pending.delete(line);
    this.#unmark(line);
    if (use === "playing") return;
    const groups = use === "watching"
      ? this.#watching
      : use === "greeted"
      ? this.#greeted
      : this.#spare;
    groups.add(partyOf(caller), line);
  }

  #unmark(line: Duplex): void {
    for (const groups of [this.#spare, this.#greeted, this.#watching]) groups.delete(line);
  }

  /**
   * Ends one of the `count` sockets whose parties begin with `scope`. A party that holds most of
   * them gives way to any other, and takes only from itself. Otherwise a spare socket goes. One
   * that waits for its passcode's turn goes after the silent ones, or a flood of them would clear
   * the queue.
   */
  #makeRoom(caller: Caller, scope: string, count: number): boolean {
    const largest = this.#parties.largest(scope)!;
    const hog = this.#parties.count(largest) > Math.max(1, count / 2);
    const mine = hog && largest === partyOf(caller);
    const anyOf = (groups: MultiMap<Duplex>) => groups.oldest(groups.largest(scope));
    const victim =
      (hog ? this.#spare.oldest(largest) ?? this.#greeted.oldest(largest) : undefined) ??
        (hog && !mine ? this.#watching.oldest(largest) : undefined) ??
        (mine ? undefined : anyOf(this.#spare) ?? anyOf(this.#greeted));
    if (victim !== undefined) this.#evict(victim);
    return victim !== undefined;
  }

  #evict(line: Duplex): void {
    this.release(line);
    const evict = this.#evictors.get(line);
    if (evict !== undefined) evict();
    else if (line.writable && (line as Socket).bytesWritten === 0) {
      return endWithError(line, new HttpError(503, "crowded", CROWDED));
    }
    // It is not counted any more, so it cannot be left to close in its own time.
    if (line.writableLength > 0) line.destroy();
    else line.end(() => line.destroy());
  }
}
