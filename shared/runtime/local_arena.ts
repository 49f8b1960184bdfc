import { reportOf } from "../arena/results_report.ts";
import type { ResultsReport } from "../protocol/api.ts";
import { DEFAULT_LIMITS } from "../rules/limits.ts";
import { checkLive } from "../rules/live_limits.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { ArenaStart } from "./calls.ts";
import type { ArenaLabels } from "./journal.ts";
import { LocalLoop } from "./local_loop.ts";
import { MEMORY_JOURNAL_BYTES, MemoryJournal } from "./memory_journal.ts";
import { RunningArena, type RuntimeServices } from "./running_arena.ts";
import { type AccessPolicy, Session } from "./session.ts";
import type { LoopServices } from "./tick_loop.ts";
import type { Channel } from "./transport.ts";

export interface LocalServices extends RuntimeServices, Pick<LoopServices, "models"> {
  /** Called if the arena throws. It then stands still until it is reset. */
  onFailure?(message: string): void;
}

/** Counted through all arenas, since a client may go on from one to its fork. */
let issuedIds = 0;

/** One arena through all its worlds, on one thread and in memory: what a page hosts by itself. */
export class LocalArena {
  readonly journal: MemoryJournal = new MemoryJournal();
  running: RunningArena;
  readonly #services: LocalServices;
  #first = true;

  /** Throws an `InputError` if the world cannot run. */
  constructor(labels: ArenaLabels, start: ArenaStart, services: LocalServices) {
    if ("scenario" in start) {
      checkLive(services.models.find(start.scenario), start.scenario.params);
    }
    this.#services = services;
    this.running = this.#launch(labels, start);
  }

  /** Opens a session for a client. Nobody else can reach the arena, so everyone is let in. */
  connect(channel: Channel): Session {
    const policy: AccessPolicy = {
      admit: () => Promise.resolve(null),
      stillAdmits: () => true,
      joinTurn: () => Promise.resolve(true),
      identify: (returning) => {
        const key = this.#uniqueId();
        return { returning, key, resume: (returned) => returned ? returning! : key };
      },
    };
    return new Session(this.running, channel, policy, this.#services);
  }

  /** Gives the same people a new world. Throws an `InputError` if that cannot run. */
  async reset(scenario: Scenario): Promise<void> {
    checkLive(this.#services.models.find(scenario), scenario.params);
    const last = this.running;
    await last.handOver(scenario, (start) => {
      this.running = this.#launch(last.labels, start);
      return last.stop("reset", this.running);
    });
  }

  /** @param before Leaves out the round of this number, and all later ones. */
  async results(before = Infinity): Promise<ResultsReport> {
    const rounds = this.journal.rounds.filter(({ number }) => number < before);
    return reportOf(await this.running.ask({ type: "records" }), rounds);
  }

  close(): Promise<void> {
    return this.running.stop("closed");
  }

  #uniqueId(): string {
    return `${this.#services.clock.date()}-${++issuedIds}`;
  }

  #launch(labels: ArenaLabels, start: ArenaStart): RunningArena {
    const { journal } = this;
    const { onFailure = () => {} } = this.#services;
    const loop = new LocalLoop({
      ...{ id: labels.id, epoch: this.#uniqueId(), start, limits: DEFAULT_LIMITS },
      people: this.#first ? undefined : journal.people,
      maxBytes: MEMORY_JOURNAL_BYTES,
    }, this.#services);
    this.#first = false;
    journal.append(loop.started.batch);
    return new RunningArena(labels, loop, loop.started, { ...this.#services, journal, onFailure });
  }
}
