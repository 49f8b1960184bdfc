/** Prints the mean size of the schema encoder's patch for each tick of a recorded flock. */
import { readFileSync } from "node:fs";
import process from "node:process";
import { Encoder } from "@colyseus/schema";
import { flockState } from "./colyseus_flock.js";

const ticks = JSON.parse(readFileSync(process.argv[2], "utf8"));

function meanBytes(type) {
  const { state, move } = flockState(type, ticks[0].length);
  const encoder = new Encoder(state);
  const sizes = ticks.map((positions) => {
    move(positions);
    const { length } = encoder.encode();
    encoder.discardChanges();
    return length;
  });
  // The first patch holds the whole state.
  return sizes.slice(1).reduce((sum, size) => sum + size) / (sizes.length - 1);
}

console.log(
  JSON.stringify({ int16: meanBytes("int16"), float32: meanBytes("float32") }),
);
