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
  id: "reef",
  title: "Reef",
  summary: "Schools in which each fish aligns with all the others, near or far.",
  credit: "The Reef of the isotop project, built on the boids of Reynolds (1987).",
  stepsPerSecond: 60,
  dimensions: 3,
  nouns: { prey: ["fish", "fish"], predator: ["shark", "sharks"] },
  games: { tempo: { patience: 0.6, refill: 1 }, preyEach: 0.5 },
  style: STYLE,
  params: SCHEMA,
  controls: {
    targetPull: "Follow the school's target",
    alignment: "Go the same way",
    separation: "Keep apart",
    noise: "Random swerving",
    fear: "Flee from predators",
  },
  presets: {
    schools: {
      help: "Three schools each fall into line and circle their own patch of the reef.",
      params: {},
    },
    noisy: {
      help: "With some noise, a school that aligns as a whole still keeps most of its order.",
      params: { noise: 0.75 },
    },
    local: {
      help: "The same noise, but fish align only with those near them, and the order breaks up.",
      params: { radius: 2, noise: 0.75 },
    },
    scattered: {
      help: "With enough noise, even a school that aligns as a whole loses its order.",
      params: { noise: 2 },
    },
    lagoon: {
      help: "Thirty schools in a ring, which swim through each other unconcerned.",
      params: { prey: 1200, schools: 30, width: 190, height: 190 },
    },
  },
  metrics: [
    {
      ...POLARIZATION,
      name: "flockPolarization",
      label: "Order in a school",
      help: "Polarization within a school, as a mean over the schools.",
    },
    { ...POLARIZATION, label: "Order on the reef", help: "Polarization of all fish together." },
    {
      name: "spread",
      unit: "units",
      label: "Spread",
      help: "Root mean square distance from a school's middle, as a mean over the schools.",
      live: true,
    },
    CATCHES,
  ],
  channels: { prey: [{ name: "group", step: 1 }], ...hazardChannels(GRID) },
  rules: {
    prey: [
      {
        name: "target",
        label: "Target",
        sentence: "It is drawn, as by a spring, to a point that slowly circles its school's home.",
      },
      {
        name: "separation",
        label: "Separation",
        sentence: "It steers off schoolmates that are close, and most off the closest.",
      },
      {
        name: "alignment",
        label: "Alignment",
        sentence: "It matches the mean velocity of its school, or of the part within a set radius.",
      },
      {
        name: "fear",
        label: "Fear",
        sentence: "It flees each shark in range, the harder the nearer it is.",
      },
      AVOIDANCE,
    ],
    predator: [PURSUIT],
  },
};
