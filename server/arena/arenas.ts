import { randomBytes, randomInt } from "node:crypto";
import { checkLive } from "../../shared/arena/admission.ts";
import { InputError } from "../../shared/engine/errors.ts";
import { findModel } from "../../shared/models/registry.ts";
import type { Setup } from "../../shared/models/setup.ts";
import { DEFAULT_LIMITS, type Limits } from "../../shared/rules/limits.ts";
import type { Telemetry } from "../telemetry.ts";
import { shareThreads } from "../threads/budget.ts";
import { LiveArena } from "./live_arena.ts";

const MAX_ARENAS = 32;
/** No vowels, so no words, and nothing that is easily misread. */
const ID_LETTERS = "bcdfghjkmnpqrstvwxz23456789";
const ID_LENGTH = 5;
/** An arena that fails sooner than this after its start would only fail again. */
const SHORTEST_LIFE_MS = 5000;

export interface ArenasOptions {
  readonly telemetry: Telemetry;
  /** For all the arenas together. @default 1 */
  readonly threads?: number;
  readonly bundle?: number;
  readonly limits?: Limits;
  /** @default 32 */
  readonly maxArenas?: number;
  /** An arena that fails sooner than this is closed, and not started again. @default 5000 */
  readonly shortestLifeMs?: number;
}

/** The arenas of one server. */
export class Arenas {
  readonly #running = new Map<string, LiveArena>();
  readonly #starting = new Set<string>();
  readonly #options: ArenasOptions;
  #closed = false;

  constructor(options: ArenasOptions) {
    this.#options = options;
  }

  get(id: string): LiveArena | undefined {
    return this.#running.get(id);
  }

  list(): LiveArena[] {
    return [...this.#running.values()];
  }

  /** Starts an arena. Throws an `InputError` if it is too heavy, or one too many. */
  async create(setup: Setup, id: string = this.#freshId()): Promise<LiveArena> {
    checkLive(findModel(setup.model), setup.params);
    const { maxArenas = MAX_ARENAS } = this.#options;
    if (this.#running.size + this.#starting.size >= maxArenas) {
      const message = `This server already has its ${maxArenas} arenas. Delete one first.`;
      throw new InputError(message, "too_many_arenas");
    }
    const { telemetry, bundle, limits = DEFAULT_LIMITS } = this.#options;
    const order = { id, epoch: randomBytes(6).toString("hex"), setup, limits };
    const born = performance.now();
    const onCrash = (message: string) => this.#recover(id, message, performance.now() - born);
    this.#starting.add(id);
    try {
      const arena = await LiveArena.start(order, { telemetry, bundle, onCrash });
      if (this.#closed) arena.stop("closed");
      else this.#running.set(id, arena);
      this.#shareThreads();
      return arena;
    } finally {
      this.#starting.delete(id);
    }
  }

  delete(id: string, why: "closed" | "restarting" = "closed"): void {
    this.#running.get(id)?.stop(why);
    this.#running.delete(id);
    this.#options.telemetry.forget(id);
    this.#shareThreads();
  }

  /** Stops every arena. Guests are told to come back, since the server may. */
  close(): void {
    this.#closed = true;
    for (const id of this.#running.keys()) this.delete(id, "restarting");
  }

  #recover(id: string, message: string, age: number): void {
    const { setup } = this.#running.get(id)!.order;
    const again = age >= (this.#options.shortestLifeMs ?? SHORTEST_LIFE_MS);
    console.error(`Arena "${id}" failed and ${again ? "starts again" : "is closed"}: ${message}`);
    this.delete(id, again ? "restarting" : "closed");
    if (again) this.create(setup, id).catch((error) => console.error(error.message));
  }

  #shareThreads(): void {
    const arenas = this.list();
    const loads = arenas.map(({ order: { setup } }) => {
      const model = findModel(setup.model);
      return model.load(setup.params).nanoseconds * model.info.stepsPerSecond;
    });
    shareThreads(this.#options.threads ?? 1, loads).forEach((count, i) =>
      arenas[i].setThreads(count)
    );
  }

  #freshId(): string {
    const letter = () => ID_LETTERS[randomInt(ID_LETTERS.length)];
    const id = Array.from({ length: ID_LENGTH }, letter).join("");
    return this.#running.has(id) || this.#starting.has(id) ? this.#freshId() : id;
  }
}
