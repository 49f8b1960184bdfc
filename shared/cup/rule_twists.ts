/** The twists that belong to no one model. */
import type { Mode } from "../rules/settings.ts";

interface Named {
  readonly title: string;
  readonly help: string;
}

/** Each multiplies those of its parameters that a model has, so it fits a model file too. */
export const PARAM_TWISTS: readonly (Named & { factors: Readonly<Record<string, number>> })[] = [
  {
    title: "Quick prey",
    help: "The prey are a quarter faster.",
    factors: { preySpeed: 1.25, maxSpeed: 1.25, speed: 1.25 },
  },
  {
    title: "Sleepy prey",
    help: "The prey move at little more than half their speed.",
    factors: { preySpeed: 0.6, maxSpeed: 0.6, speed: 0.6 },
  },
  {
    title: "Quick hunters",
    help: "Predators are half as fast again.",
    factors: { fastSpeed: 1.5, slowSpeed: 1.5, predatorSpeed: 1.5 },
  },
  {
    title: "Long reach",
    help: "Predators catch from further away.",
    factors: { reachBonus: 5, catchRadius: 2, captureRadius: 2 },
  },
  {
    title: "Panic",
    help: "The prey flee twice as hard.",
    factors: { avoidance: 2, fear: 2, repel: 2 },
  },
  {
    title: "Huddle",
    help: "The prey pull together, into tight flocks.",
    factors: { cohesion: 2.5 },
  },
  {
    title: "Scatter",
    help: "The prey stop flocking, and each goes its own way.",
    factors: { cohesion: 0, alignment: 0 },
  },
];

/** `teams` is not among them, since it takes two rounds and two players. */
export const GAME_TWISTS: readonly (Named & { mode: Mode })[] = [
  { mode: "hunt", title: "Play Hunt", help: "Place predators where the prey will be." },
  { mode: "chase", title: "Play Chase", help: "Fly one predator yourself." },
  { mode: "survive", title: "Play Survive", help: "You are the prey. Stay alive, and in company." },
];
