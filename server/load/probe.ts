import { InputError, quote } from "../../shared/engine/errors.ts";
import type { PieceState } from "../../shared/engine/state.ts";

const TIMEOUT_MS = 10_000;
const GIVE_TOKEN = "Set HOIK_HOST_TOKEN to the server's host token.";

/** What `/api/arenas/ID` says, as far as a load test cares. */
export interface ProbedSummary {
  readonly tick: number;
  readonly paused: boolean;
  readonly width: number;
  readonly height: number;
  readonly settings: { readonly locked: boolean };
  /** Only for the host: what stands in for the passcode, if there is one. */
  readonly pass?: string | null;
}

/** What `/api/arenas/ID/state` says. */
export interface ProbedState {
  readonly tick: number;
  readonly prey: readonly (readonly number[])[];
  readonly predators: readonly PieceState[];
  readonly obstacles: readonly PieceState[];
}

/** The server's counters at one moment. */
export interface CounterSample {
  /** Seconds on this process's clock. */
  readonly at: number;
  readonly ticks: number;
  readonly lateTicks: number;
  readonly cpuSeconds: number;
  readonly memoryBytes: number;
  readonly sentBytes: number;
  readonly skips: number;
  readonly spectators: number;
}

/** Asks a server over HTTP about itself and one of its arenas. */
export class Probe {
  readonly socketUrl: string;
  readonly #page: URL;
  readonly #arena: string;
  readonly #path: string;
  readonly #headers: Record<string, string>;

  /** @param token The host's, which an arena that is not public needs. */
  constructor(page: URL, arena: string, token?: string) {
    this.#headers = token ? { Authorization: `Bearer ${token}` } : {};
    this.#page = page;
    this.#arena = arena;
    this.#path = `api/arenas/${encodeURIComponent(arena)}`;
    this.socketUrl = new URL(`${this.#path}/ws`, page).href.replace(/^http/, "ws");
  }

  async summary(): Promise<ProbedSummary> {
    return JSON.parse(await this.#get(this.#path));
  }

  async state(): Promise<ProbedState> {
    return JSON.parse(await this.#get(`${this.#path}/state`));
  }

  async read(): Promise<CounterSample> {
    const lines = (await this.#get("metrics")).split("\n");
    const value = (series: string): number =>
      Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length) ?? NaN);
    const label = `{arena="${this.#arena}"}`;
    return {
      at: performance.now() / 1000,
      ticks: value(`hoik_tick_seconds_count${label}`) || 0,
      lateTicks: value(`hoik_tick_overruns_total${label}`) || 0,
      cpuSeconds: value("process_cpu_seconds_total"),
      memoryBytes: value("process_resident_memory_bytes"),
      sentBytes: value("hoik_sent_bytes_total"),
      skips: value("hoik_skipped_readers_total"),
      spectators: value(`hoik_spectators${label}`),
    };
  }

  async #get(path: string): Promise<string> {
    const url = new URL(path, this.#page);
    const options = { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) } as const;
    const response = await fetch(url, { ...options, headers: this.#headers }).catch((cause) => {
      throw new Error(`Nothing answers at ${this.#page}. Is "hoik serve" running?`, { cause });
    });
    const text = await response.text();
    const arena = quote(this.#arena);
    if (response.status === 401 && text.includes('"passcode_required"')) {
      throw new InputError(`The arena ${arena} has a passcode. ${GIVE_TOKEN}`);
    }
    if (response.status === 404 && path === this.#path) {
      throw new InputError(`No arena ${arena} runs at ${this.#page}. Name one with --arena.`);
    }
    if (!response.ok) throw new Error(`${url} answered with status ${response.status}.`);
    return text;
  }
}
