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
  id: "couzin",
  title: "Couzin's zones",
  summary: "Three zones around each fish, whose widths make the school swarm, mill or travel.",
  credit: "Couzin, Krause, James, Ruxton and Franks (2002), with the values of their Figure 3.",
  stepsPerSecond: 10,
  dimensions: 3,
  nouns: { prey: ["fish", "fish"], predator: ["shark", "sharks"] },
  games: {
    preyEach: 0.5,
    unfit: {
      hunt: "A shark catches too few in a round, so most of a class would tie.",
      teams: "A shark catches too few in a round, so most of a class would tie.",
      chase: "A shark catches too few in a round, steered or not.",
    },
  },
  style: STYLE,
  params: SCHEMA,
  controls: {
    repulsionRadius: "Personal space",
    orientationWidth: "Zone for lining up",
    attractionWidth: "Zone for coming closer",
    turnRate: "How fast they turn",
    noise: "Random turning",
  },
  presets: {
    torus: {
      help: "A thin zone of orientation: the school comes to mill around an empty core.",
      params: {},
    },
    swarm: {
      help: "No zone of orientation: they stay together like midges, with no common direction.",
      params: { orientationWidth: 0, attractionWidth: 14 },
    },
    dynamicParallel: {
      help: "A wider zone: the school travels, while its members keep changing places.",
      params: { orientationWidth: 3.5, attractionWidth: 10 },
    },
    highlyParallel: {
      help: "A very wide zone: all align, and the school holds a straight course.",
      params: { orientationWidth: 10, attractionWidth: 10 },
    },
    memory: {
      help:
        "Switch to this from torus and the school mills on. From dynamicParallel, it travels on.",
      params: { orientationWidth: 1.5, attractionWidth: 11.5 },
    },
    fragments: {
      help: "Both zones are thin: the fish lose sight of each other, and the school breaks up.",
      params: { orientationWidth: 1, attractionWidth: 2 },
    },
  },
  metrics: [
    POLARIZATION,
    {
      name: "angularMomentum",
      label: "Rotation",
      help: "Angular momentum: 1 if all circle the school's middle the same way.",
      live: true,
      range: [0, 1],
    },
    {
      name: "spread",
      unit: "units",
      label: "Spread",
      help: "Root mean square distance from the school's middle.",
      live: true,
    },
    CATCHES,
  ],
  channels: { prey: [], ...hazardChannels(GRID) },
  rules: {
    prey: [
      {
        name: "repulsion",
        label: "Repulsion",
        sentence: "It turns away from any fish in its innermost zone, and then heeds no others.",
      },
      {
        name: "orientation",
        label: "Orientation",
        sentence: "It lines up with the fish that it sees in its middle zone.",
      },
      {
        name: "attraction",
        label: "Attraction",
        sentence: "It heads for the fish that it sees in its outer zone.",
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
