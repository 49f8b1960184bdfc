/** What a host should make of a load test's report. */
import { type LoadReport, PROMPT_MS } from "./report.ts";

/** The share of ticks that must be on time, and of answers prompt, for a server to have kept up. */
const KEPT_UP = 0.99;
/** Above this many cores, the load generator may have been the limit. */
const BUSY_GENERATOR = 0.8;

const MORE_SEATS =
  'Raise the arena\'s setting "players", or use "--preset stadium", which has 10,000. ' +
  "The players of an earlier run keep their seats for a while.";
const NO_SEAT: Readonly<Record<string, string>> = {
  players_full: MORE_SEATS,
  queued: MORE_SEATS,
  door_closed: "The arena's door is closed. Open it, or name another with --arena.",
};

/** Why the run failed and what to do about it, or null if every client was served. */
export function faultOf({ ok, healthy, players }: LoadReport): string | null {
  if (healthy.neverJoined > 0) {
    return 'Some spectators could not join. The server may need a higher "ulimit -n".';
  }
  if (players?.neverJoined) {
    const advice = NO_SEAT[players.unseated ?? ""] ??
      'Try a longer --ramp, or give the server a higher --join-rate or "ulimit -n".';
    return `Some players got no seat. ${advice}`;
  }
  return ok ? null : "Not every healthy client was served correctly. Try a smaller crowd.";
}

/** Whether the machine carries this crowd, for a run in which every client was served. */
export function verdictOf({ server, players, generatorCores }: LoadReport): string {
  const misses = [
    ...server.onTime < KEPT_UP ? ["ticks were on time"] : [],
    ...players && players.prompt < KEPT_UP ? [`answers came within ${PROMPT_MS} ms`] : [],
  ];
  if (misses.length === 0 && server.ticksPerSecond === 0) {
    return "Every client was served, but no ticks were seen. A relay has none. For those of an " +
      "unlisted arena, set HOIK_HOST_TOKEN.";
  }
  if (misses.length === 0) return "The server kept up with this crowd.";
  const advice = generatorCores > BUSY_GENERATOR
    ? "This program was busy too, so it may have been the limit. Try a smaller crowd."
    : "Close other programs, or try a smaller crowd or a lighter world.";
  const share = `under ${100 * KEPT_UP}% of`;
  return `The server did not keep up: ${share} ${misses.join(`, and ${share} `)}. ${advice}`;
}
