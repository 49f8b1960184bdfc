import { Roster } from "../../shared/protocol/roster.ts";

/** The `stadium` preset in a world small enough for a test. */
export function smallStadium(settings = {}, world = { prey: 2500, width: 7000, height: 5000 }) {
  const wild = { predators: 0, minPredators: 0, maxPredators: 0, obstacles: 0 };
  const plain = { cupRounds: 0, breakSeconds: 12, ...settings };
  return { preset: "stadium", seed: 7, params: { ...world, ...wild }, settings: plain };
}

/** The roster that a `Listener`'s messages so far make. */
export function rosterOf({ inbox, welcome }) {
  let roster = welcome && new Roster(welcome);
  for (const message of inbox) {
    if (message.type === "welcome" || message.type === "sync") roster = new Roster(message);
    else if (message.type === "update") roster.apply(message);
  }
  return roster;
}
