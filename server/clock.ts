import { type Clock, clockOf } from "../shared/runtime/clock.ts";

export const SYSTEM_CLOCK: Clock = clockOf({ performance, Date, setTimeout, clearTimeout });
