import type { Space } from "../engine/model.ts";

/** The steps of the R2 sequence (Roberts, 2018), any run of which covers a square evenly. */
const STEP = { x: 0.7548776662466927, y: 0.5698402909980532 };
/** The share of each side, at both its ends, in which nobody starts. */
const MARGIN = 0.05;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Where a player of a crowd starts, so that newcomers are spread over the world. */
export function homeOf(player: number, { width, height }: Pick<Space, "width" | "height">): Point {
  const share = (step: number) => MARGIN + (1 - 2 * MARGIN) * ((0.5 + step * (player - 1)) % 1);
  return { x: Math.round(share(STEP.x) * width), y: Math.round(share(STEP.y) * height) };
}
