import { InputError } from "../../shared/engine/errors.ts";
import { shareThreads } from "../threads/share_threads.ts";

/** In nanoseconds a second. For less, a helper costs more than it saves, and sockets need the core. */
const WORK_PER_THREAD = 0.15e9;

/** What one arena takes of the server. */
export interface Usage {
  readonly agents: number;
  /** Nanoseconds of stepping in each second, or null while it sleeps or cannot run. */
  readonly work: number | null;
}

/** An arena, as the budget knows it. */
export interface Consumer {
  setThreads(count: number): void;
}

/** The agents and threads of one server, which its arenas share. Each reports what it takes. */
export class Budget {
  readonly #usages = new Map<Consumer, Usage>();

  constructor(readonly maxAgents: number, readonly threads: number) {}

  /**
   * Throws an `InputError` unless an arena may have so many agents. A server that is over its limit,
   * since that was lowered, still lets an arena stay as large as it is.
   */
  check(agents: number, consumer?: Consumer): void {
    const own = consumer && this.#usages.get(consumer)?.agents || 0;
    const others = this.#usages.values().reduce((sum, usage) => sum + usage.agents, -own);
    if ((own > 0 && agents <= own) || agents + others <= this.maxAgents) return;
    const beside = others > 0 ? ` beside the ${others} of its other arenas` : "";
    throw new InputError(
      `This server has no room for ${agents} agents${beside}: its limit is ${this.maxAgents}. ` +
        `Use fewer${others > 0 ? ", delete an arena" : ""} or raise --max-agents.`,
      "too_many_agents",
    );
  }

  /** Notes what an arena takes now, or with null that it is gone, and shares the threads anew. */
  report(consumer: Consumer, usage: Usage | null): void {
    if (usage === null) this.#usages.delete(consumer);
    else this.#usages.set(consumer, usage);
    const awake = [...this.#usages].filter(([, { work }]) => work !== null);
    shareThreads(this.threads, awake.map(([, { work }]) => work!)).forEach((share, at) => {
      const [consumer, { work }] = awake[at];
      consumer.setThreads(Math.min(share, Math.max(1, Math.ceil(work! / WORK_PER_THREAD))));
    });
  }
}
