import { CATCHES, hazardChannels, POLARIZATION } from "../../engine/flocking/describe.ts";
import { PURSUIT } from "../../engine/flocking/simulation.ts";
import type { ModelInfo } from "../../engine/model.ts";
import { GRID, SCHEMA } from "./params.ts";
import { STYLE } from "./style.ts";

const { predators, obstacles } = hazardChannels(GRID);
const SINGLE = { prey: 60, flocks: 1, width: 60, height: 60, load: 0, peerPairs: 0 };

export const INFO: ModelInfo = {
  id: "yard",
  title: "Chicken yard",
  summary: "Flocks of chickens behind one fence, each in order while the yard as a whole is not.",
  credit: "The Coop of the isotop project, built on the rule of Vicsek and others (1995).",
  stepsPerSecond: 20,
  dimensions: 2,
  nouns: { prey: ["chicken", "chickens"], predator: ["fox", "foxes"] },
  games: { preyEach: 0.5 },
  style: STYLE,
  params: SCHEMA,
  controls: {
    noise: "Random turning",
    pressure: "Stress in the yard",
    radius: "How far they see",
    homePull: "Stay near home",
    fear: "Flee from predators",
  },
  presets: {
    flocks: {
      help:
        "Four flocks each agree on a heading, but not with one another. Compare the two charts.",
      params: {},
    },
    single: {
      help: "The source's own test: one slow flock. Raise the noise and watch its order melt.",
      params: SINGLE,
    },
    topological: {
      help: "One noisy flock in which each follows its seven nearest. A radius keeps more order.",
      params: { ...SINGLE, noise: 3.5, neighbours: "topological" },
    },
    cliff: {
      help: "One flock under vectorial noise. Order is still high: at a noise of 4.5 it is gone.",
      params: { ...SINGLE, noise: 3.5, noiseKind: "vectorial" },
    },
    fast: {
      help: "One noisy flock that hurries. Lower the load to 0, and its order steadies.",
      params: { ...SINGLE, noise: 3.5, load: 100 },
    },
    pressure: {
      help: "Pressure raises the noise until each flock is little more ordered than chance.",
      params: { pressure: 40 },
    },
    farm: {
      help: "Sixteen flocks of 150. The more flocks, the less order in the whole.",
      params: { prey: 2400, flocks: 16, width: 253, height: 253, homeRange: 16 },
    },
  },
  metrics: [
    {
      ...POLARIZATION,
      name: "flockPolarization",
      label: "Order in a flock",
      help: "Polarization within a flock, weighted by speed, as a mean over the flocks.",
      headline: true,
    },
    {
      ...POLARIZATION,
      label: "Order in the yard",
      help: "Polarization of all chickens together, weighted by speed.",
      headline: true,
    },
    CATCHES,
  ],
  channels: {
    prey: [{ name: "group", step: 1 }],
    predators,
    obstacles: [...obstacles, { name: "fixed", step: 1 }],
  },
  rules: {
    prey: [
      {
        name: "alignment",
        label: "Alignment",
        sentence: "It adds up its own heading and those of its neighbours, in its own flock only.",
      },
      {
        name: "peer",
        label: "Peer",
        sentence:
          "If it has a peer, it follows that one's heading and leans towards it, however far.",
      },
      {
        name: "home",
        label: "Home",
        sentence: "Once it has strayed out of range, it is drawn back to its house.",
      },
      {
        name: "fear",
        label: "Fear",
        sentence: "It flees each fox in range, the harder the nearer it is.",
      },
    ],
    predator: [PURSUIT],
  },
};
