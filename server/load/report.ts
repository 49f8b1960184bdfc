import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { Audit } from "./audit.ts";
import type { CounterSample } from "./probe.ts";
import type { Spectator } from "./spectator.ts";

/** A spectator whose last frame is older than this at the end did not keep up. */
const BEHIND_TICKS = 2 * TICKS_PER_SECOND;

export interface LoadPlan {
  readonly arena: string;
  /** All of them, the stalled included. */
  readonly spectators: number;
  readonly stalled: number;
  /** Seconds over which they join. */
  readonly ramp: number;
  /** Seconds for which they all stay. */
  readonly seconds: number;
  /** How many different views they share. With 0 they all watch the whole arena. */
  readonly views: number;
}

export interface LoadReport {
  readonly plan: LoadPlan;
  /** Whether every healthy spectator joined, stayed, kept up and decoded the right state. */
  readonly ok: boolean;
  /** While the whole crowd was there, unless a name says otherwise. Shares are from 0 to 1. */
  readonly server: {
    readonly ticksPerSecond: number;
    readonly onTime: number;
    readonly onTimeWhileJoining: number;
    readonly cores: number;
    /** All of the server's CPU time, the simulation's included. */
    readonly cpuMsPerSpectatorSecond: number;
    /** Resident memory, once a second. */
    readonly memoryBytes: readonly number[];
    readonly skippedReaders: number;
  };
  /** The spectators that were not told to stall. */
  readonly healthy: {
    readonly count: number;
    readonly neverJoined: number;
    readonly dropped: number;
    readonly behind: number;
    readonly wrong: number;
    /** The first reason that a connection gave for ending. */
    readonly ending: string | null;
    readonly joinMs: { readonly median: number; readonly p99: number; readonly max: number };
    /** The most payload that any one received in one second. */
    readonly peakBytesPerSecond: number;
  };
  /** Decoded frames that were compared with the server's state at the same tick. */
  readonly states: { readonly compared: number; readonly differed: number };
  /** The load generator's own CPU use. Near 1, it and not the server may be the limit. */
  readonly generatorCores: number;
}

export interface Observations {
  readonly crowd: readonly Spectator[];
  readonly audit: Audit;
  /** From before anyone joined. */
  readonly before: CounterSample;
  readonly readings: readonly CounterSample[];
  /** The arena's tick at the end. */
  readonly tick: number;
  readonly ownCpu: number;
}

/** The share of the ticks between two readings that ended before the next was due. */
export function onTime(from: CounterSample, to: CounterSample): number {
  return 1 - (to.lateTicks - from.lateTicks) / Math.max(1, to.ticks - from.ticks);
}

export function summarise(plan: LoadPlan, seen: Observations): LoadReport {
  const { readings, before, audit: { compared, differed } } = seen;
  const [first, last] = [readings[0], readings.at(-1)!];
  const seconds = last.at - first.at;
  const cores = (last.cpuSeconds - first.cpuSeconds) / seconds;
  const healthy = seen.crowd.filter(({ stalls }) => !stalls);
  const joins = healthy.flatMap(({ joinMs }) => joinMs ?? []).sort((a, b) => a - b);
  const join = (share: number): number => joins[Math.ceil(share * joins.length) - 1] ?? NaN;
  const joined = healthy.filter(({ joinMs, wrong }) => joinMs !== null && !wrong);
  const wrong = healthy.filter(({ wrong }) => wrong).length;
  const faults = {
    neverJoined: healthy.length - joined.length - wrong,
    dropped: joined.filter(({ ending }) => ending !== null).length,
    behind: joined.filter(({ ending, tick }) => !ending && tick < seen.tick - BEHIND_TICKS).length,
    wrong,
  };
  return {
    plan,
    ok: differed === 0 && Object.values(faults).every((count) => count === 0),
    server: {
      ticksPerSecond: (last.ticks - first.ticks) / seconds,
      onTime: onTime(first, last),
      onTimeWhileJoining: onTime(before, first),
      cores,
      cpuMsPerSpectatorSecond: (1000 * cores) / plan.spectators,
      memoryBytes: readings.map(({ memoryBytes }) => memoryBytes),
      skippedReaders: last.skips - before.skips,
    },
    healthy: {
      count: healthy.length,
      ...faults,
      ending: healthy.find(({ ending }) => ending !== null)?.ending ?? null,
      joinMs: { median: join(0.5), p99: join(0.99), max: join(1) },
      peakBytesPerSecond: healthy.reduce((most, { peakBytes }) => Math.max(most, peakBytes), 0),
    },
    states: { compared, differed },
    generatorCores: seen.ownCpu / seconds,
  };
}
