import {
  AVOIDANCE,
  CATCHES,
  hazardChannels,
  POLARIZATION,
} from "../../engine/flocking/describe.ts";
import { PURSUIT } from "../../engine/flocking/simulation.ts";
import { TAU } from "../../engine/math.ts";
import type { ModelInfo } from "../../engine/model.ts";
import { GRID, SCHEMA } from "./params.ts";
import { STYLE } from "./style.ts";

export const INFO: ModelInfo = {
  id: "vicsek",
  title: "Vicsek particles",
  summary:
    "One rule: head the way your neighbours do, give or take. Raise the noise, and order melts.",
  credit:
    "Vicsek, Czirók, Ben-Jacob, Cohen and Shochet (1995), with the vectorial noise of Grégoire and Chaté (2004) and the box of the isotop project's Math Flocking page.",
  stepsPerSecond: 30,
  dimensions: 2,
  nouns: { prey: ["particle", "particles"], predator: ["predator", "predators"] },
  games: {
    tempo: { patience: 0.2, refill: 2.5 },
    unfit: {
      teams: "Hunters catch too few against keepers, so most of a class would tie.",
      chase: "Prey are everywhere and a predator rests after each, so steering hardly helps.",
    },
  },
  style: STYLE,
  params: SCHEMA,
  controls: {
    noise: "Random turning",
    radius: "How far they see",
    speed: "Particle speed",
    neighbours: "Whom they follow",
    fear: "Flee from predators",
  },
  presets: {
    ordered: {
      help: "Little noise. Within seconds all share one heading, and one colour.",
      params: { noise: 0.5 },
    },
    melting: {
      help: "More noise. A common drift survives, at a polarization of about a half.",
      params: { noise: 3.5 },
    },
    critical: {
      help: "Near the transition. Order comes and goes, and its direction wanders.",
      params: { noise: 4.5 },
    },
    disordered: {
      help: "Pure noise. Polarization sits on the line that chance gives 256 headings.",
      params: { noise: TAU },
    },
    cliff: {
      help: "Vectorial noise. Order is still high here: raise the noise to 4.5 and it collapses.",
      params: { noise: 3.5, noiseKind: "vectorial" },
    },
    topological: {
      help: "Each follows its seven nearest, so the usual noise leaves only patches of order.",
      params: { neighbours: "topological" },
    },
    large: {
      help: "Four times the box of critical, at its noise. A larger flock keeps less of its order.",
      params: { prey: 1024, width: 12.8, height: 12.8, noise: 4.5 },
    },
    clouds: {
      help: "8,192 fast particles in a wide box. They gather into dense clouds with voids between.",
      params: { prey: 8192, width: 64, height: 64, speed: 0.5, noise: 1.5 },
    },
  },
  metrics: [{ ...POLARIZATION, headline: true }, CATCHES],
  channels: { prey: [], ...hazardChannels(GRID) },
  rules: {
    prey: [
      {
        name: "alignment",
        label: "Alignment",
        sentence: "It takes the mean heading of its neighbours and itself.",
      },
      {
        name: "flight",
        label: "Flight",
        sentence: "It turns away from each predator in range, harder the nearer that is.",
      },
      AVOIDANCE,
    ],
    predator: [PURSUIT],
  },
};
