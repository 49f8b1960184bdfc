/** How much of a world a recording can hold. */
import { TICKS_PER_SECOND } from "../engine/clock.ts";
import type { ArenaInfo } from "../protocol/messages.ts";
import { MAX_FRAME_AGENTS } from "./records.ts";

/** The bytes that frames, updates and commands may take. A coarser level is used to fit them. */
export const STREAM_BUDGET: number = 64 * 2 ** 20;
/** The bytes that checkpoints may take. There are fewer of them to fit, but always a first. */
export const CHECKPOINT_BUDGET: number = 24 * 2 ** 20;
export const KEYFRAME_TICKS: number = 2 * TICKS_PER_SECOND;
const CHECKPOINT_TICKS = 10 * TICKS_PER_SECOND;
/** No moving agent has been seen to cost less in a frame, so no level that would fit is skipped. */
const LEAST_BYTES_PER_AGENT = 0.25;

/** Frames from one sample of the metrics to the next: two or three samples to a second. */
export function framesPerSample({ period }: { readonly period: number }): number {
  // Where it can, a sample falls on each whole second.
  const ticks = [20, 30].find((ticks) => ticks % period === 0) ?? 20;
  return Math.ceil(ticks / period);
}

/** The finest level that might hold so many agents for so many ticks. */
export function finestLevel(
  { levels }: ArenaInfo,
  agents: number,
  ticks: number,
  budget: number,
): number {
  const level = levels.findIndex(({ stride, period }) =>
    agents / stride <= MAX_FRAME_AGENTS &&
    (agents / stride) * (ticks / period) * LEAST_BYTES_PER_AGENT <= budget
  );
  return level < 0 ? levels.length - 1 : level;
}

/** Ticks from one checkpoint of so many bytes to the next. */
export function checkpointTicks(bytes: number, ticks: number): number {
  const affordable = Math.max(0, Math.floor(CHECKPOINT_BUDGET / bytes) - 1);
  return affordable === 0 ? Infinity : Math.max(CHECKPOINT_TICKS, Math.ceil(ticks / affordable));
}

/** A level of detail, in a sentence. */
export function describeDetail({ levels }: ArenaInfo, level: number): string {
  const { stride, period, grid } = levels[level];
  const agents = stride === 1 ? "every agent" : `one agent in ${stride} and all players' pieces`;
  const rate = Number((TICKS_PER_SECOND / period).toPrecision(3));
  return `${level === 0 ? "Full detail" : "Reduced detail, to fit the file"}: ${agents}, ` +
    `${rate} frames a second, on a grid of ${Number(grid.toPrecision(3))}.`;
}
