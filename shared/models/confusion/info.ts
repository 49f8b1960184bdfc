import { AVOIDANCE, CATCHES, hazardChannels } from "../../engine/flocking/describe.ts";
import { PURSUIT } from "../../engine/flocking/simulation.ts";
import type { ModelInfo } from "../../engine/model.ts";
import { FLOCKER, GRID, LONER, SCHEMA, STEPS_PER_SECOND } from "./params.ts";
import { STYLE } from "./style.ts";

const HAZARDS = hazardChannels(GRID);

export const INFO: ModelInfo = {
  id: "confusion",
  title: "Why flock?",
  summary: "Flockers and loners in one sea, hunted by sharks that a crowd confuses.",
  credit: "The predator confusion of Olson, Hintze, Dyer, Knoester and Adami (2013), " +
    "on the boids of Reynolds (1987).",
  stepsPerSecond: STEPS_PER_SECOND,
  dimensions: 2,
  nouns: { prey: ["fish", "fish"], predator: ["shark", "sharks"] },
  games: {
    tempo: { patience: 0.25, refill: 3 },
    quarry: "stragglers",
    unfit: {
      teams: "Hunters catch too few against keepers, so most of a class would tie.",
      chase: "Strikes miss by chance, and a shark does as well when nobody steers it.",
    },
  },
  style: STYLE,
  params: SCHEMA,
  controls: {
    confusion: "Crowds confuse sharks",
    cohesion: "Stay together",
    sharedAlarm: "Warn each other",
    gulp: "Sharks gulp many at once",
    inheritance: "Survivors breed",
  },
  presets: {
    confused: { help: "Sharks mostly miss in a crowd, so the loners are caught.", params: {} },
    unconfused: {
      help: "Every strike succeeds. Is a flock still the safer place?",
      params: { confusion: 0 },
    },
    alarm: {
      help: "Every strike succeeds, but fright spreads through a flock ahead of the shark.",
      params: { confusion: 0, sharedAlarm: "on" },
    },
    gulp: {
      help: "A shark takes several fish at once, and a flock is the riskier place.",
      params: { confusion: 0, gulp: "on" },
    },
    evolution: {
      help: "One fish in ten flocks, and survivors breed. Flocking spreads within minutes.",
      params: { inheritance: "on", flockerShare: 0.1, predators: 12 },
    },
    "evolution-gulp": {
      help: "Nine in ten flock, and survivors breed. Against gulping sharks, flocking dwindles.",
      params: { inheritance: "on", flockerShare: 0.9, confusion: 0, gulp: "on" },
    },
  },
  metrics: [
    {
      name: "flockerRisk",
      unit: "per 100 prey per minute",
      label: "Flocker risk",
      help: "Catches a minute for each hundred flockers. Live, it is of about the last 20 seconds.",
      live: true,
    },
    {
      name: "lonerRisk",
      unit: "per 100 prey per minute",
      label: "Loner risk",
      help: "Catches a minute for each hundred loners. Live, it is of about the last 20 seconds.",
      live: true,
    },
    {
      name: "riskRatio",
      label: "Risk ratio",
      help: "A flocker's risk over a loner's. Flocking pays below 1, and costs above it.",
      live: false,
    },
    { name: "flockers", label: "Flockers", help: "Number of flockers.", live: true, most: "prey" },
    { name: "loners", label: "Loners", help: "Number of loners.", live: true, most: "prey" },
    { ...CATCHES, live: false },
  ],
  barCharts: [{
    title: "Caught per 100 a minute",
    bars: [
      { metric: "flockerRisk", label: "Flockers", group: FLOCKER },
      { metric: "lonerRisk", label: "Loners", group: LONER },
    ],
  }, {
    title: "In the sea",
    bars: [
      { metric: "flockers", label: "Flockers", group: FLOCKER },
      { metric: "loners", label: "Loners", group: LONER },
    ],
  }],
  channels: {
    prey: [{ name: "group", step: 1 }, { name: "alarm", step: 0.125 }],
    predators: [...HAZARDS.predators, { name: "misses", step: 1 }],
    obstacles: HAZARDS.obstacles,
  },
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
        sentence: "A flocker steers to swim the way the flockers near it swim.",
      },
      {
        name: "cohesion",
        label: "Cohesion",
        sentence: "A flocker steers towards the middle of the flockers near it.",
      },
      {
        name: "fear",
        label: "Fear",
        sentence: "It flees each shark in range: gently from afar, and above all else up close.",
      },
      {
        name: "alarm",
        label: "Alarm",
        sentence: "With shared alarm, it flees as a neighbour does who is more frightened than it.",
      },
      AVOIDANCE,
    ],
    predator: [{
      ...PURSUIT,
      sentence: "It turns towards the nearest fish, and coasts for a while after each strike.",
    }],
  },
};
