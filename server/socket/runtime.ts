import type { RuntimeServices } from "../../shared/runtime/running_arena.ts";
import { SYSTEM_CLOCK } from "../clock.ts";
import type { Telemetry } from "../telemetry.ts";
import { WEBSOCKET } from "./framing.ts";

/** What a server or a relay gives the runtime: real timers, WebSockets and its metrics. */
export function runtimeServices(metrics: Telemetry, bundle?: number): RuntimeServices {
  return { clock: SYSTEM_CLOCK, transport: WEBSOCKET, metrics, bundle, load: metrics.load };
}
