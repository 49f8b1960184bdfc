import { TICKS_PER_SECOND } from "../../shared/engine/clock.ts";
import type { Audit } from "./audit.ts";
import type { Players, PlayersPlan } from "./players.ts";
import type { CounterSample } from "./probe.ts";
import type { Spectator } from "./spectator.ts";

/** A spectator whose last frame is older than this at the end did not keep up. */
const BEHIND_TICKS = 2 * TICKS_PER_SECOND;

/** Seconds between one player's placements, unless the plan says otherwise. */
export const PLACE_EVERY = 5;
/** An answer that takes longer than this, in milliseconds, is felt to be late. */
export const PROMPT_MS = 250;

/** A simulated spectator or player. */
export interface Visitor {
  readonly joinMs: number | null;
  readonly ending: string | null;
  readonly wrong: boolean;
  readonly tick: number;
}

export interface Spread {
  readonly median: number;
  readonly p99: number;
  readonly max: number;
}

/** How some visitors fared. */
export interface Health {
  readonly count: number;
  readonly neverJoined: number;
  readonly dropped: number;
  readonly behind: number;
  readonly wrong: number;
  /** The first reason that a connection gave for ending. */
  readonly ending: string | null;
  readonly joinMs: Spread;
}

export interface LoadPlan extends Partial<PlayersPlan> {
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
  /** Whether every healthy client joined, stayed, kept up and decoded the right state. */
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
  readonly healthy: Health & {
    /** The most payload that any one received in one second. */
    readonly peakBytesPerSecond: number;
  };
  /** Absent if the plan has none. */
  readonly players?: Health & {
    /** The first code with which one was given no seat. */
    readonly unseated: string | null;
    readonly placements: number;
    /** How many of those were refused, by reason. */
    readonly refusals: Readonly<Record<string, number>>;
    readonly answerMs: Spread;
    /** The share that was answered within `PROMPT_MS`. */
    readonly prompt: number;
    /** The mean payload to each one. */
    readonly bytesPerSecond: Spread;
  };
  /** Decoded frames that were compared with the server's state at the same tick. */
  readonly states: { readonly compared: number; readonly differed: number };
  /** The load generator's own CPU use. Near 1, it and not the server may be the limit. */
  readonly generatorCores: number;
}

export interface Observations {
  readonly crowd: readonly Spectator[];
  readonly players: Players;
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

function spreadOf(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? NaN;
  return { median: at(0.5), p99: at(0.99), max: at(1) };
}

/** @param end The arena's tick at the end. */
function healthOf(visitors: readonly Visitor[], end: number): Health {
  const joined = visitors.filter(({ joinMs, wrong }) => joinMs !== null && !wrong);
  const wrong = visitors.filter(({ wrong }) => wrong).length;
  return {
    count: visitors.length,
    neverJoined: visitors.length - joined.length - wrong,
    dropped: joined.filter(({ ending }) => ending !== null).length,
    behind: joined.filter(({ ending, tick }) => !ending && tick < end - BEHIND_TICKS).length,
    wrong,
    ending: visitors.find(({ ending }) => ending !== null)?.ending ?? null,
    joinMs: spreadOf(visitors.flatMap(({ joinMs }) => joinMs ?? [])),
  };
}

function playersOf({ players, tick }: Observations, seconds: number): LoadReport["players"] {
  const { all, answers } = players;
  if (all.length === 0) return undefined;
  // A request that is overdue at the end counts as late, however it turns out.
  const now = performance.now();
  const overdue = all.flatMap((one) => one.waiting(now)).filter((ms) => ms > PROMPT_MS);
  const waits = answers.waits.concat(overdue);
  return {
    ...healthOf(all, tick),
    unseated: all.find(({ refusal }) => refusal !== null)?.refusal ?? null,
    placements: waits.length,
    refusals: answers.refusals,
    answerMs: spreadOf(waits),
    prompt: waits.filter((ms) => ms <= PROMPT_MS).length / waits.length,
    bytesPerSecond: spreadOf(all.map(({ bytes }) => bytes / seconds)),
  };
}

export function summarise(plan: LoadPlan, seen: Observations): LoadReport {
  const { readings, before, audit: { compared, differed } } = seen;
  const [first, last] = [readings[0], readings.at(-1)!];
  const seconds = last.at - first.at;
  const cores = (last.cpuSeconds - first.cpuSeconds) / seconds;
  const healthy = seen.crowd.filter(({ stalls }) => !stalls);
  const [watching, players] = [healthOf(healthy, seen.tick), playersOf(seen, seconds)];
  const sound = (some: Health) => some.neverJoined + some.dropped + some.behind + some.wrong === 0;
  return {
    plan,
    ok: differed === 0 && sound(watching) && (players === undefined || sound(players)),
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
      ...watching,
      peakBytesPerSecond: healthy.reduce((most, { peakBytes }) => Math.max(most, peakBytes), 0),
    },
    players,
    states: { compared, differed },
    generatorCores: seen.ownCpu / seconds,
  };
}
