import { counted } from "../../../shared/lab/report/format.ts";
import type { WorkerReport } from "./messages.ts";

/**
 * The workers that a command has heard from lately. Silence is counted in its own heartbeats, so a
 * command that was suspended or cut off does not take them all for dead.
 */
export class LiveWorkers {
  readonly #workers = new Map<string, { report: WorkerReport; silence: number }>();

  /** @param patience The heartbeats of silence after which a worker is taken for dead. */
  constructor(private readonly patience: number) {}

  /** Of the workers that take this job's tasks. */
  get threads(): number {
    return this.#willing().reduce((sum, { threads }) => sum + threads, 0);
  }

  /** Whether any worker takes this job's tasks, or is finishing one. */
  get manned(): boolean {
    return this.threads > 0 || this.#reports().some(({ running }) => running.length > 0);
  }

  /** For the progress line. */
  get summary(): string {
    if (!this.manned) return "waiting for a worker";
    return counted(this.#willing().length, "worker");
  }

  get(worker: string): WorkerReport | undefined {
    return this.#workers.get(worker)?.report;
  }

  hear(report: WorkerReport): void {
    if (report.left) this.#workers.delete(report.worker);
    else this.#workers.set(report.worker, { report, silence: 0 });
  }

  /** Returns the last reports of the workers that are now taken for dead. */
  heartbeat(): WorkerReport[] {
    const dead = [...this.#workers.values()].filter((one) => ++one.silence > this.patience);
    for (const { report } of dead) this.#workers.delete(report.worker);
    return dead.map(({ report }) => report);
  }

  #reports(): WorkerReport[] {
    return Array.from(this.#workers.values(), ({ report }) => report);
  }

  #willing(): WorkerReport[] {
    return this.#reports().filter(({ threads, declines }) => threads > 0 && !declines);
  }
}
