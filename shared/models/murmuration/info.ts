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
  id: "murmuration",
  title: "Murmuration",
  summary:
    "Starlings wheel over their roost, each watching only its nearest few. Alarm runs ahead of a falcon.",
  credit:
    "The Murmuration of the isotop project, with the topological rule of Ballerini et al. (2008).",
  stepsPerSecond: 20,
  dimensions: 3,
  nouns: { prey: ["starling", "starlings"], predator: ["falcon", "falcons"] },
  games: {
    preyEach: 0.25,
    unfit: {
      hunt: "A falcon catches too few in a round, so most of a class would tie.",
      teams: "A falcon catches too few in a round, so most of a class would tie.",
      chase: "A falcon catches few, and fewer still when it is steered.",
    },
  },
  style: STYLE,
  params: SCHEMA,
  controls: {
    cohesion: "Stay together",
    alignment: "Go the same way",
    nearNeighbours: "Birds that each one watches",
    fear: "Flee from falcons",
    falconEvery: "Time between falcon dives",
  },
  presets: {
    roost: {
      help: "2,000 birds left in peace: one body that sheds lobes and takes them back.",
      params: {},
    },
    falcon: {
      help: "A wild falcon dives every eight seconds. When it hits, alarm outruns it.",
      params: { falconEvery: 160 },
    },
    dusk: {
      help: "8,000 birds and the wild falcon. Watch the flock part around it and close again.",
      params: { prey: 8000, falconEvery: 160 },
    },
    islands: {
      help: "Each bird is drawn to only seven others, so small closed parties break away.",
      params: { farNeighbours: 7 },
    },
  },
  metrics: [
    POLARIZATION,
    {
      name: "alarmed",
      label: "Alarmed",
      help: "Share of birds whose alarm is above 0.35.",
      live: true,
      range: [0, 1],
    },
    {
      name: "thickness",
      unit: "m",
      label: "Thickness",
      help: "Standard deviation of the birds' heights.",
      live: true,
    },
    {
      name: "climb",
      label: "Climb",
      help: "Root mean square of the vertical part of a heading.",
      live: true,
      most: 1,
    },
    {
      name: "components",
      label: "Parts",
      help: "Connected parts, with each bird linked to its seven nearest.",
      live: false,
      least: 1,
      most: "prey",
    },
    {
      name: "largestShare",
      label: "Largest part",
      help: "Share of birds in the largest part.",
      live: false,
      range: [0, 1],
    },
    {
      name: "islands",
      label: "Islands",
      help: "Parts of at most 21 birds.",
      live: false,
      most: "prey",
    },
    {
      name: "segregation",
      label: "Segregation",
      help: "Share of links that stay within a group.",
      live: false,
      range: [0, 1],
    },
    CATCHES,
  ],
  channels: {
    prey: [{ name: "alarm", step: 0.25 }],
    ...hazardChannels(GRID),
  },
  rules: {
    prey: [
      {
        name: "alignment",
        label: "Alignment",
        sentence: "It matches its nearest few, and those of its own group count double.",
      },
      {
        name: "cohesion",
        label: "Cohesion",
        sentence: "It steers towards the middle of a wider circle of neighbours.",
      },
      {
        name: "separation",
        label: "Separation",
        sentence: "It veers away from any of its nearest few that is too close.",
      },
      {
        name: "flock",
        label: "Flock",
        sentence:
          "It is drawn faintly to the middle of the whole flock, and of its group if that is set.",
      },
      {
        name: "roost",
        label: "Roost",
        sentence: "It turns back when it is far from the roost, or too low or too high.",
      },
      { name: "level", label: "Level flight", sentence: "It resists climbing and diving." },
      {
        name: "flight",
        label: "Flight",
        sentence: "It flees each falcon in range, equally hard at any distance.",
      },
      AVOIDANCE,
    ],
    predator: [PURSUIT],
  },
};
