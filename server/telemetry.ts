import process from "node:process";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { SharedLoad } from "../shared/runtime/stream/bundling.ts";
import type { RuntimeMetrics } from "../shared/runtime/transport.ts";

export interface HeadCount {
  readonly arena: string;
  readonly players: number;
  readonly spectators: number;
}

const TICK_BUCKETS = [0.0005, 0.001, 0.002, 0.004, 0.008, 0.012, 0.0167, 0.033, 0.1];

/** What `/metrics` reports. */
export class Telemetry implements RuntimeMetrics {
  readonly registry: Registry = new Registry();
  readonly traffic: RuntimeMetrics["traffic"] = { bytes: 0, writes: 0, skips: 0 };
  readonly load: SharedLoad = { players: 0 };
  readonly #tickTime = new Histogram({
    ...this.#about("hoik_tick_seconds", "Time to apply commands, step and encode.", ["arena"]),
    buckets: TICK_BUCKETS,
  });
  readonly #overruns = new Counter(
    this.#about("hoik_tick_overruns_total", "Ticks that ended after the next was due.", ["arena"]),
  );
  readonly #refusals = new Counter(
    this.#about("hoik_refusals_total", "Requests and messages refused.", ["reason"]),
  );

  constructor(headCounts: () => HeadCount[]) {
    for (const role of ["players", "spectators"] as const) {
      new Gauge({
        ...this.#about(`hoik_${role}`, `Connected ${role}.`, ["arena"]),
        collect() {
          this.reset();
          for (const count of headCounts()) this.set({ arena: count.arena }, count[role]);
        },
      });
    }
    this.#total("hoik_sent_bytes_total", "Bytes written to WebSockets.", () => this.traffic.bytes);
    this.#total("hoik_writes_total", "Writes to WebSockets.", () => this.traffic.writes);
    this.#total(
      "hoik_skipped_readers_total",
      "Times a reader was skipped.",
      () => this.traffic.skips,
    );
    this.#total("process_cpu_seconds_total", "CPU time of all threads.", () => {
      const { user, system } = process.cpuUsage();
      return (user + system) / 1e6;
    });
    new Gauge({
      ...this.#about("process_resident_memory_bytes", "Resident memory."),
      collect() {
        this.set(Deno.memoryUsage().rss);
      },
    });
  }

  /** The metrics as Prometheus text, without the series of arenas that may not be shown. */
  async report(mayShow: (arena: string) => boolean): Promise<string> {
    return (await this.registry.metrics()).split("\n").filter((line) => {
      const arena = /[{,]arena="([^"]*)"/.exec(line)?.[1];
      return arena === undefined || mayShow(arena);
    }).join("\n");
  }

  tick(arena: string, busyMs: number, onTime: boolean): void {
    this.#tickTime.observe({ arena }, busyMs / 1000);
    this.#overruns.inc({ arena }, onTime ? 0 : 1);
  }

  refusal(reason: string): void {
    this.#refusals.inc({ reason });
  }

  /** Drops the series of an arena that is gone. */
  forget(arena: string): void {
    this.#tickTime.remove({ arena });
    this.#overruns.remove({ arena });
  }

  #about(name: string, help: string, labelNames: string[] = []) {
    return { name, help, labelNames, registers: [this.registry] };
  }

  #total(name: string, help: string, read: () => number): void {
    new Counter({
      ...this.#about(name, help),
      collect() {
        this.reset();
        this.inc(read());
      },
    });
  }
}
