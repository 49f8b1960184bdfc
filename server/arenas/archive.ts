import type { History } from "../../shared/arena/history.ts";
import { reportOf } from "../../shared/arena/results_report.ts";
import type { ResultsReport } from "../../shared/protocol/api.ts";
import type { StoreClient } from "../store/client.ts";
import type { ArenaSupervisor } from "./supervisor.ts";

/** Reads the arenas' results and histories, whether or not they run. */
export class ArenaArchive {
  readonly #store: StoreClient;
  readonly #find: (id: string) => ArenaSupervisor;

  /** @param find Throws if there is no such arena. */
  constructor(store: StoreClient, find: (id: string) => ArenaSupervisor) {
    this.#store = store;
    this.#find = find;
  }

  /** An arena's players, and the latest of its rounds before a number. */
  async results(id: string, before: number): Promise<ResultsReport> {
    const supervisor = this.#find(id);
    const store = this.#store;
    const rounds = await supervisor.stored((key) => store.call("rounds", key, before));
    const players = await supervisor.live?.ask({ type: "records" }) ??
      (await supervisor.stored((key) => store.call("people", key))).players;
    return reportOf(players, rounds);
  }

  /** The ticks that an arena's history covers. */
  async span(id: string): Promise<{ from: number; to: number }> {
    const supervisor = this.#find(id);
    return await supervisor.stored(async (key) => {
      const to = supervisor.live?.mirror.tick ?? 0;
      return { from: Math.min(to, await this.#store.call("firstTick", key)), to };
    });
  }

  /** Stands for an arena's history. A reset starts another, and a recovery does not. */
  historyKey(id: string): number {
    return this.#find(id).key;
  }

  /** From the last checkpoint at or before `from`, or the first there is, up to `to` or now. */
  async history(id: string, from = 0, to = Infinity): Promise<History> {
    const { key, live } = this.#find(id);
    const end = Math.min(to, await live?.ask({ type: "flush" }) ?? 0);
    return await this.#store.call("history", key, from, end);
  }
}
