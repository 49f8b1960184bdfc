import type { MetricSpec, ModelInfo, SteeringRule } from "../../engine/model.ts";
import { scaledStudy, SCHEMA } from "./params.ts";
import { STYLE } from "./style.ts";

function metric(name: string, label: string, help: string, live = false): MetricSpec {
  return { name, label, help, live };
}

function share(name: string, label: string, help: string): MetricSpec {
  return { ...metric(name, label, help), most: 1 };
}

function rule(name: string, label: string, sentence: string): SteeringRule {
  return { name, label, sentence };
}

const OBSTACLES = rule("obstacles", "Obstacles", "It veers away from each obstacle in sight.");
const EDGE = rule("edge", "Edge", "Near the edge of the arena it is nudged back in.");

export const INFO: ModelInfo = {
  id: "hoik",
  title: "Boids and hoiks",
  summary: "A flock, and predators that grow by hunting it until they are too large to keep up.",
  credit: "Richard Reid's boids and hoiks study, built on the flocking rules of Reynolds (1987).",
  stepsPerSecond: 60,
  dimensions: 2,
  nouns: { prey: ["prey", "prey"], predator: ["hoik", "hoiks"] },
  games: { preyEach: 8 },
  style: STYLE,
  params: SCHEMA,
  controls: {
    cohesion: "Stay together",
    alignment: "Go the same way",
    separation: "Keep apart",
    avoidance: "Avoid danger",
    preyVision: "How far prey see",
  },
  presets: {
    study: { help: "The study's own setting: two hoiks hover near their slow size.", params: {} },
    swarm: {
      help: "50,000 prey at the study's density. Zoom out to see flocks of flocks.",
      params: { ...scaledStudy(50_000), update: "synchronous" },
    },
    cycles: {
      help: "Prey are eaten and breed. Hoiks boom after the prey do, about every three minutes.",
      params: {
        predation: "atomic",
        growth: 3,
        birthChance: 0.002,
        starveChance: 0.002,
        minPredators: 1,
        maxPredators: 60,
      },
    },
    feast: {
      help: "Prey barely flee, so even slow hoiks keep growing. Most are large, and they multiply.",
      params: { avoidance: 0.2 },
    },
  },
  metrics: [
    {
      ...metric("polarization", "Polarization", "1 if all prey head one way, 0 in disorder.", true),
      range: [0, 1],
    },
    {
      ...metric(
        "spacing",
        "Spacing",
        "Mean distance from a prey to the nearest other, in px.",
        true,
      ),
      unit: "px",
    },
    {
      ...metric("feedRateFast", "Feed rate, fast", "Contacts with prey per step of a small hoik."),
      unit: "per step",
    },
    {
      ...metric("feedRateSlow", "Feed rate, slow", "Contacts with prey per step of a large hoik."),
      unit: "per step",
    },
    metric("load", "Load", "A small hoik's growth over its shrinkage. Above 1 it tends to grow."),
    { ...metric("captureRate", "Capture rate", "Captures per hoik per step."), unit: "per step" },
    {
      ...metric("birthRate", "Birth rate", "Births per hoik per step."),
      unit: "per step",
      most: 1,
    },
    {
      ...metric("deathRate", "Death rate", "Deaths per hoik per step."),
      unit: "per step",
      most: 1,
    },
    share("timeLarge", "Time large", "Share of its life that a hoik is large and slow."),
    share("timeStarving", "Time starving", "Share of its life that a hoik is starving."),
    share("timeAtFloor", "Time at floor", "Share of its life that a hoik is at its least size."),
    {
      ...metric("meanSize", "Hoik size", "Mean radius of a hoik, in px.", true),
      unit: "px",
      least: "minSize",
      most: "maxSize",
    },
    {
      ...metric("predatorCount", "Hoiks", "Number of hoiks.", true),
      least: "minPredators",
      most: "maxPredators",
    },
    metric("preyCount", "Prey", "Number of prey.", true),
    share("timeAtMinCount", "Time at fewest", "Share of steps with the fewest hoiks allowed."),
  ],
  channels: {
    prey: [],
    predators: [{ name: "size", step: 0.125 }, { name: "slow", step: 1 }],
    obstacles: [{ name: "size", step: 0.125 }],
  },
  rules: {
    prey: [
      rule("cohesion", "Cohesion", "It steers towards the middle of the prey that it sees."),
      rule("separation", "Separation", "It steps away from prey that are almost touching it."),
      rule("alignment", "Alignment", "It turns to fly the way its neighbours fly."),
      rule("flight", "Flight", "It flees each hoik in sight, equally hard at any distance."),
      OBSTACLES,
      EDGE,
    ],
    predator: [
      rule("pursuit", "Pursuit", "It chases the nearest prey that it sees."),
      rule("separation", "Separation", "It keeps its distance from other hoiks."),
      rule("alignment", "Alignment", "It drifts the way the whole flock flies, seen or not."),
      OBSTACLES,
      EDGE,
    ],
  },
};
