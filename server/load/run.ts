import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import type { Rect } from "../../shared/protocol/tiling.ts";
import { CROWD_BUNDLE } from "../../shared/runtime/stream/bundling.ts";
import { Audit } from "./audit.ts";
import { OverloadMonitor } from "./overload_monitor.ts";
import { Players } from "./players.ts";
import { type CounterSample, Probe, type ProbedState, type ProbedSummary } from "./probe.ts";
import { type LoadPlan, type LoadReport, PLACE_EVERY, summarise, type Visitor } from "./report.ts";
import { SharedDecoder } from "./shared_decoder.ts";
import { Spectator, VIEW } from "./spectator.ts";

const RAMP_STEP_MS = 10;
/** How long the last spectators get to join before the measuring starts without them. */
const JOIN_GRACE_MS = 15_000;
const SAMPLE_MS = 1000;
const KEEP_ALIVE_SAMPLES = 5;
const STATE_TRIES = 8;
const MAX_WAITING_STATES = 5;
const OUT_OF_FILES = /EMFILE|ENFILE|too many open files/i;

/** The nth of a sequence of views that spreads evenly over the arena, however many are taken. */
function scatteredView(n: number, { width, height }: ProbedSummary): Rect {
  const x = ((0.5 + n * 0.7548776662) % 1) * Math.max(0, width - VIEW.width);
  const y = ((0.5 + n * 0.5698402910) % 1) * Math.max(0, height - VIEW.height);
  return { x, y, ...VIEW };
}

function checkFiles(crowd: readonly Visitor[], wanted: number): void {
  if (!crowd.some(({ ending }) => ending !== null && OUT_OF_FILES.test(ending))) return;
  throw new Error(
    `This shell cannot open enough files for ${wanted} clients. Raise its limit with ` +
      `"ulimit -n ${wanted + 100}", and the server's too, or ask for fewer.`,
  );
}

/** Dials so many clients at an even rate, and waits until each has joined or failed. */
async function gather(
  count: number,
  rampMs: number,
  dial: (n: number) => Visitor,
  strain: OverloadMonitor,
  signal?: AbortSignal,
): Promise<void> {
  const start = performance.now();
  const crowd: Visitor[] = [];
  do {
    const share = rampMs > 0 ? Math.min(1, (performance.now() - start) / rampMs) : 1;
    while (crowd.length < share * count) crowd.push(dial(crowd.length));
    await sleep(RAMP_STEP_MS);
    strain.check();
    checkFiles(crowd, count);
    if (signal?.aborted) {
      throw new Error("Stopped while the crowd joined, so nothing was measured.");
    }
  } while (
    crowd.length < count ||
    (performance.now() < start + rampMs + JOIN_GRACE_MS &&
      crowd.some(({ joinMs, ending, wrong }) => joinMs === null && ending === null && !wrong))
  );
}

/** The arena's state, at a tick for which even a crowd gets a frame if a few tries find one. */
async function framedState(probe: Probe): Promise<ProbedState> {
  let state = await probe.state();
  for (let tries = 0; tries < STATE_TRIES && state.tick % CROWD_BUNDLE !== 0; tries++) {
    const { tick } = state;
    state = await probe.state();
    // A large one is cached, and asking again would only load the server.
    if (state.tick === tick) break;
  }
  return state;
}

/** Reads the server's counters each second, and has the audit check its state. */
async function hold(
  crowd: Spectator[],
  seconds: number,
  probe: Probe,
  audit: Audit,
  strain: OverloadMonitor,
  signal?: AbortSignal,
): Promise<CounterSample[]> {
  const readings = [await probe.read()];
  const start = performance.now();
  const end = start + seconds * 1000;
  const waiting: ProbedState[] = [];
  do {
    if (crowd.length > 0) waiting.push(await framedState(probe));
    await sleep(SAMPLE_MS - (performance.now() - start) % SAMPLE_MS);
    strain.check();
    try {
      readings.push(await probe.read());
    } catch (error) {
      // On a saturated machine a reading may time out. Only the first and the last are needed.
      const timedOut = ((error as Error).cause as Error | undefined)?.name === "TimeoutError";
      if (!timedOut || performance.now() >= end - SAMPLE_MS) throw error;
    }
    // A state waits until its tick has reached a spectator.
    const reached = crowd.reduce((latest, { tick }) => Math.max(latest, tick), 0);
    while (waiting.length > 0 && waiting[0].tick <= reached) audit.compare(waiting.shift()!);
    waiting.splice(0, waiting.length - MAX_WAITING_STATES);
    if (readings.length % KEEP_ALIVE_SAMPLES === 0) crowd.forEach((one) => one.keepAlive());
  } while (performance.now() < end - SAMPLE_MS / 2 && !signal?.aborted);
  return readings;
}

export interface LoadOptions {
  /** The host's, which an arena that is not public needs. */
  readonly token?: string;
  /** Ends the stay early. The report is then of the time so far. */
  readonly signal?: AbortSignal;
}

/** Throws if a run on this arena would measure nothing. */
function checkArena({ paused, settings }: ProbedSummary, players: number): void {
  if (paused) throw new Error("The arena is paused, so there is nothing to measure. Resume it.");
  if (players > 0 && settings.locked) {
    throw new Error("The arena is locked, so no player could place or steer. Unlock it.");
  }
}

/** Puts a crowd on a running server for a while, and reports how both fared. */
export async function runLoad(
  page: URL,
  plan: LoadPlan,
  { token, signal }: LoadOptions = {},
): Promise<LoadReport> {
  const { players: count = 0, steering = 0, placeEvery = PLACE_EVERY } = plan;
  const probe = new Probe(page, plan.arena, token);
  const arena = await probe.summary();
  checkArena(arena, count);
  const passcode = arena.pass ?? undefined;
  using strain = new OverloadMonitor();
  const audit = new Audit();
  const parts = Array.from({ length: Math.max(1, plan.views) }, (_, n) => ({
    decoder: new SharedDecoder(audit, plan.views > 0 ? n : null),
    view: plan.views > 0 ? scatteredView(n, arena) : null,
  }));
  // The stalled are spread through the crowd.
  const stalledAmong = (count: number) => Math.floor((count * plan.stalled) / plan.spectators);
  const crowd: Spectator[] = [];
  const dial = (n: number): Spectator =>
    crowd[n] = new Spectator(probe.socketUrl, {
      ...parts[n % parts.length],
      stalls: stalledAmong(n + 1) > stalledAmong(n),
      strain,
      passcode,
    });

  using players = new Players(probe.socketUrl, { players: count, steering, placeEvery }, passcode);
  try {
    const before = await probe.read();
    await Promise.all([
      gather(plan.spectators, plan.ramp * 1000, dial, strain, signal),
      gather(count, plan.ramp * 1000, () => players.dial(), strain, signal),
    ]);
    players.clearCounts();
    const usage = process.cpuUsage();
    // With nobody in, there is nothing to wait for.
    const empty = [...crowd, ...players.all].every(({ joinMs }) => joinMs === null);
    const readings = await hold(crowd, empty ? 0 : plan.seconds, probe, audit, strain, signal);
    const { user, system } = process.cpuUsage(usage);
    const { tick } = await probe.summary();
    const ownCpu = (user + system) / 1e6;
    return summarise(plan, { crowd, players, audit, before, readings, tick, ownCpu });
  } finally {
    for (const spectator of crowd) spectator.leave();
  }
}
