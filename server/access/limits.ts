/** How much the server takes from its callers. docs/reference/server.md states these. */
import type { ThrottleRules } from "./throttle.ts";

export interface GatewayLimits {
  /** WebSockets on the server, and from one address. */
  readonly maxSockets: number;
  readonly maxSocketsPerAddress: number;
  /** Connections that are not in an arena: plain HTTP, and sockets that await their welcome. */
  readonly maxPending: number;
  /** Requests a second from one address. */
  readonly requestRate: number;
  /** Joins a second from one address. */
  readonly joinRate: number;
  /** Wrong passcodes a minute from one address. */
  readonly guessRate: number;
  /** The most that one address's votes weigh together in a ballot. */
  readonly votesPerAddress: number;
}

export const GATEWAY_LIMITS: GatewayLimits = {
  maxSockets: 20_000,
  maxSocketsPerAddress: 10_000,
  maxPending: 6000,
  requestRate: 1000,
  joinRate: 100,
  guessRate: 60,
  votesPerAddress: 50,
};

/** The unit of the connections' timeouts. */
export const ROUND_MS = 1000;
/** A burst may hold this long a run at the steady rate. */
const BURST_SECONDS = 5;
const PATIENCE_MS = 15_000;
/** The longest that a passcode waits for its turn, or a wrong one for its answer. Proxies wait 60 s. */
export const GUESS_WAIT_MS = 50_000;

export function requestRules(perSecond: number): ThrottleRules {
  const own = perSecond / BURST_SECONDS;
  return {
    connection: { perSecond: own, burst: perSecond },
    address: { perSecond, burst: perSecond * BURST_SECONDS },
    credit: 0,
    capacity: 4096,
    patienceMs: PATIENCE_MS,
  };
}

export function joinRules(perSecond: number): ThrottleRules {
  return {
    connection: { perSecond: 1, burst: 5 },
    address: { perSecond, burst: perSecond * BURST_SECONDS },
    credit: 0,
    capacity: 1024,
    patienceMs: PATIENCE_MS,
  };
}

export function guessRules(perMinute: number): ThrottleRules {
  return {
    // Slower than the address, so that one connection alone never makes the others wait.
    connection: { perSecond: perMinute / 120, burst: 10 },
    address: { perSecond: perMinute / 60, burst: 20 },
    credit: Math.floor((perMinute * GUESS_WAIT_MS) / 60_000),
    capacity: 512,
    patienceMs: GUESS_WAIT_MS,
  };
}
