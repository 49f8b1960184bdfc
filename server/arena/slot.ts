import { randomBytes } from "node:crypto";
import type { Command, CommandOf } from "../../shared/arena/commands.ts";
import { InputError } from "../../shared/engine/errors.ts";
import type { Failure } from "../../shared/protocol/messages.ts";
import type { Limits } from "../../shared/rules/limits.ts";
import type { Scenario } from "../../shared/scenario/scenario.ts";
import { log } from "../log.ts";
import type { ArenaCard, People, StoredArena } from "../store/records.ts";
import type { Predecessor } from "../store/vault.ts";
import type { ArenaOrder, ArenaStart, Started } from "./calls.ts";
import { changedCard, MAIN } from "./cards.ts";
import { ArenaClosed, type ArenaFailure, type ArenaRecord, LiveArena } from "./live_arena.ts";
import type { LiveOptions } from "./live_arena.ts";
import { GIVE_UP_AT, nextFailure, revive } from "./recovery.ts";
import { ArenaThread } from "./thread.ts";

export interface SlotServices extends Omit<LiveOptions, "vet" | "onCrash"> {
  readonly worker: URL;
  readonly limits: Limits;
  readonly hangMs: number;
  /** The budget of all arenas. One that is brought back at the start may use it all. */
  readonly threads: number;
  vet(slot: Slot, command: Command): Failure | null;
  readonly relabelling: Relabelling;
}

/**
 * Wraps each change of an arena's card, for what must change with it. It calls `commit`, which
 * stores the card, or else throws and so refuses the change.
 */
export type Relabelling = (card: ArenaCard, commit: () => Promise<void>) => Promise<void>;

/** What a new arena takes over from the last one at its link. */
export interface Inheritance {
  readonly people: People;
  /** Absent if that has been deleted. */
  readonly from?: Predecessor;
}

interface Run {
  readonly thread: ArenaThread;
  readonly started: Started;
}

/** One arena through all its runs. What is asked of it is done one thing at a time. */
export class Slot implements ArenaRecord {
  /** 0 until it is stored. */
  key: number;
  card: ArenaCard;
  readonly launch: string | null;
  failure: ArenaFailure | null = null;
  /** Null before it has started, and if it cannot be brought back. */
  live: LiveArena | null = null;
  /** Agents that a start or a reset under way has claimed of the server's limit. */
  claimed = 0;
  readonly #services: SlotServices;
  #queue: Promise<unknown> = Promise.resolve();
  #ended = false;

  constructor({ key, card, launch }: StoredArena, services: SlotServices) {
    this.key = key;
    this.card = card;
    this.launch = launch;
    this.#services = services;
  }

  /** Starts a new arena, and resolves once it is durable. */
  begin(start: ArenaStart, paused?: boolean, inherited?: Inheritance): Promise<LiveArena> {
    return this.#inTurn(() => this.#begin(start, paused, inherited));
  }

  /** Brings it back from the store. If that cannot be done, `failure` says why. */
  restore(): Promise<void> {
    return this.#inTurn(() => this.#restore());
  }

  reset(scenario: Scenario): Promise<LiveArena> {
    return this.#inTurn(async () => {
      const { live } = this;
      const begin = async (start: ArenaStart) => {
        const people = await this.#services.store.call("people", this.key);
        return await this.#begin(start, undefined, { people, from: { key: this.key } });
      };
      if (live === null) return await begin({ scenario });
      if (live.failed) throw new ArenaClosed("The arena is starting again. Try once more.");
      const successor = live.ask({ type: "successor", scenario });
      // Whoever joined from now on would be missing from the successor.
      live.hold();
      try {
        const checkpoint = await successor;
        if ("reason" in checkpoint) throw new InputError(checkpoint.message, checkpoint.reason);
        return await begin({ checkpoint });
      } finally {
        live.resume();
      }
    });
  }

  /** Changes its card and its world together, or neither. Throws an `InputError` if refused. */
  relabel(changes: Partial<ArenaCard>, command: CommandOf<"configure">): Promise<void> {
    return this.#inTurn(async () => {
      const card = changedCard(this.card, changes);
      await this.#services.relabelling(card, async () => {
        const { live } = this;
        // Its recovery is queued behind this, so a call that waited for that would never end.
        if (!live || live.failed) throw new ArenaClosed("The arena is not running. Try once more.");
        const failure = await live.ask(command, card);
        if (failure !== null) throw new InputError(failure.message, failure.reason);
      });
    });
  }

  delete(): Promise<void> {
    return this.#inTurn(async () => {
      await this.#services.store.call(
        "remove",
        this.key,
        this.card.id === MAIN ? this.card : undefined,
      );
      this.#ended = true;
      this.live?.stop("closed");
    });
  }

  /** Stops it with a last checkpoint. Guests are told to come back, since the server may. */
  close(): Promise<void> {
    const closed = this.#queue.then(async () => {
      if (this.#ended) return;
      this.#ended = true;
      await this.live?.drain();
      await this.live?.stop("restarting", "save");
    });
    this.#queue = closed;
    return closed;
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#queue.then(() => {
      if (this.#ended) throw new ArenaClosed("The arena has closed.");
      return work();
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  async #launch(start: ArenaOrder["start"], paused?: boolean, people?: People): Promise<Run> {
    const { worker, limits, hangMs, store: { maxBytes } } = this.#services;
    const epoch = randomBytes(6).toString("hex");
    const { threads } = this.live ?? this.#services;
    const order = { id: this.card.id, epoch, start, paused, limits, threads, maxBytes, hangMs };
    const thread = new ArenaThread({ ...order, people }, worker);
    return { thread, started: await thread.started };
  }

  async #begin(start: ArenaStart, paused?: boolean, inherited?: Inheritance): Promise<LiveArena> {
    const run = await this.#launch(start, paused, inherited?.people);
    const first = run.started.progress;
    try {
      const { card, launch } = this;
      this.key = await this.#services.store.call("add", card, launch, first, inherited?.from);
    } catch (error) {
      await run.thread.stop(false);
      throw error;
    }
    this.failure = null;
    return this.#install(run);
  }

  async #restore(): Promise<void> {
    const { store } = this.#services;
    const paused = this.failure?.paused || undefined;
    try {
      const people = await store.call("people", this.key);
      const run = await revive(this, store, (revival) => this.#launch(revival, paused, people));
      this.#install(run);
      store.append(this.key, run.started.progress);
    } catch (error) {
      this.#abandon((error as Error).message);
    }
  }

  #install({ thread, started }: Run): LiveArena {
    const before = this.live;
    const live: LiveArena = this.live = new LiveArena(this, thread, started, {
      ...this.#services,
      vet: (command) => this.#services.vet(this, command),
      onCrash: (message) => void this.#inTurn(() => this.#recover(live, message)).catch(() => {}),
    });
    before?.stop(before.failed ? "restarting" : "reset", live);
    this.#services.onTurn();
    return live;
  }

  async #recover(failed: LiveArena, message: string): Promise<void> {
    if (failed !== this.live) return;
    const { count, paused } = this.failure = nextFailure(this.failure, message);
    if (count >= GIVE_UP_AT) return this.#abandon(message);
    const then = paused ? `again (${count} times) and is restored paused` : "and is restored";
    log.error(`Arena "${this.card.id}" failed ${then}: ${message}`);
    await this.#restore();
  }

  #abandon(message: string): void {
    log.error(
      `Arena "${this.card.id}" cannot run: ${message} Its data is kept, and it is tried again ` +
        "at the next start.",
    );
    this.failure = { message, at: Date.now(), count: this.failure?.count ?? 1, paused: true };
    this.live?.stop("closed");
    this.live = null;
    this.#services.telemetry.forget(this.card.id);
    this.#services.onTurn();
  }
}
