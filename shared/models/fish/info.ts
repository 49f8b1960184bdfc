import {
  AVOIDANCE,
  CATCHES,
  hazardChannels,
  POLARIZATION,
} from "../../engine/flocking/describe.ts";
import { PURSUIT } from "../../engine/flocking/simulation.ts";
import type { ModelInfo } from "../../engine/model.ts";
import { GRID, SCHEMA } from "./params.ts";
import { STYLE } from "./style.ts";

export const INFO: ModelInfo = {
  id: "fish",
  title: "Fish and sharks",
  summary: "A school of boids, and sharks that pass over near fish to chase the isolated ones.",
  credit: 'The boids of Reynolds (1987), as the "Fish Flocking Model" page describes them.',
  stepsPerSecond: 60,
  dimensions: 2,
  nouns: { prey: ["fish", "fish"], predator: ["shark", "sharks"] },
  games: {
    tempo: { patience: 0.3, refill: 2 },
    unfit: {
      teams: "Hunters catch too few against keepers, so most of a class would tie.",
    },
  },
  style: STYLE,
  params: SCHEMA,
  controls: {
    cohesion: "Stay together",
    alignment: "Go the same way",
    separation: "Keep apart",
    fear: "Flee from sharks",
    predatorSpeed: "Shark speed",
  },
  presets: {
    hunt: { help: "The shark splits the school, then picks off the stragglers.", params: {} },
    nearest: {
      help: "The shark takes the nearest fish, isolated or not, and catches more often.",
      params: { isolationWeight: 0 },
    },
    calm: {
      help: "With no shark, the schools merge and all swim one way. Place one to break them up.",
      params: { predators: 0 },
    },
    ocean: {
      help: "Ten times the sea, the fish and the sharks. Watch schools split and join.",
      params: { prey: 2000, predators: 10, width: 3162, height: 2214 },
    },
  },
  metrics: [
    POLARIZATION,
    {
      name: "meanNeighbours",
      label: "Neighbours",
      help: "Mean number of others that a fish sees.",
      live: true,
      most: "prey",
    },
    {
      name: "isolated",
      label: "Isolated",
      help: "Share of the fish with so few neighbours that sharks prefer them.",
      live: true,
      most: 1,
    },
    CATCHES,
  ],
  channels: { prey: [{ name: "isolated", step: 1 }], ...hazardChannels(GRID) },
  rules: {
    prey: [
      {
        name: "separation",
        label: "Separation",
        sentence: "It steers off fish that are too close, and most off the closest.",
      },
      {
        name: "alignment",
        label: "Alignment",
        sentence: "It steers to swim the way its neighbours swim, at top speed.",
      },
      {
        name: "cohesion",
        label: "Cohesion",
        sentence: "It steers towards the middle of its neighbours.",
      },
      {
        name: "fear",
        label: "Fear",
        sentence: "It flees each shark in range: gently from afar, and above all else up close.",
      },
      AVOIDANCE,
    ],
    predator: [{
      ...PURSUIT,
      sentence:
        "It turns towards the fish with the lowest score: distance less a bonus for isolation.",
    }],
  },
};
