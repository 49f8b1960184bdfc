import type { ModelInfo, SteeringRule } from "../../engine/model.ts";
import type { Params } from "../../engine/params.ts";
import { GENES, SCHEMA, STEPS_PER_SECOND } from "./params.ts";
import { STYLE } from "./style.ts";

function rule(name: string, label: string, sentence: string): SteeringRule {
  return { name, label, sentence };
}

/** Genes given in the order of `GENES`, as parameters. */
function genes(...values: number[]): Params {
  return Object.fromEntries(GENES.map((name, index) => [name, values[index]]));
}

const FORMATION = genes(0.47, 0.11, 0.76, 0.43, 0.06, 0.06);
const OBSTACLES = rule("obstacles", "Obstacles", "It is pushed away from each obstacle close by.");

export const INFO: ModelInfo = {
  id: "escape",
  title: "Escape",
  summary: "Prey with six inherited tendencies try to outlast a faster predator for 20 seconds.",
  credit: 'Augusta van Haren, Hanna Hoogen and Luca Pattavina, "Boids of a Feather Flock ' +
    'Together" (2026), building on Ojo et al. (2023) and Reynolds (1987).',
  stepsPerSecond: STEPS_PER_SECOND,
  dimensions: 2,
  nouns: { prey: ["prey", "prey"], predator: ["predator", "predators"] },
  games: {
    tempo: { patience: 0.18, refill: 1 },
    preyEach: 15,
    unfit: {
      chase: "Prey are so easy to reach that steering adds too little to letting go.",
    },
  },
  style: STYLE,
  params: SCHEMA,
  predatorOption: "attack",
  evolution: {
    genes: ["separation", "cohesion", "alignment", "dodge", "repel", "wiggle"],
    metric: "survivors",
    steps: SCHEMA.roundSteps.default,
    burnIn: SCHEMA.roundSteps.default - 1,
  },
  controls: {
    cohesion: "Stay together",
    alignment: "Go the same way",
    dodge: "Swerve aside",
    repel: "Flee straight away",
    attack: "Whom predators chase",
  },
  presets: {
    formation: {
      help: "Genes that evolved against the nearest attack: the prey hold ranks and do not flee.",
      params: { attack: "nearest", ...FORMATION },
    },
    wiggle: {
      help: "Genes that evolved against attacks on the flock's edge: watch the prey weave.",
      params: { attack: "peripheral", ...genes(1, 0.45, 0.63, 0.23, 0.29, 0.94) },
    },
    centroid: {
      help: "The predator heads for the middle of the prey that it sees, and catches few.",
      params: { attack: "centroid" },
    },
    occlusion: {
      help: "Prey hide those behind them from the predator. Watch who is hidden as it turns.",
      params: { attack: "peripheral", occlusionAngle: 2 },
    },
    scattered: {
      help: "Everyone starts anywhere, heading any way: watch a flock form under attack.",
      params: { start: "scattered" },
    },
    obstacles: {
      help: "Twenty discs break up the ranks, and lie somewhere else in each round.",
      params: { obstacles: 20, start: "jittered" },
    },
    open: {
      help: "The world has no end, and the arena follows the flock. The predator sees all round.",
      params: { boundary: "open", predatorFov: 360, obstacles: 5, ...FORMATION },
    },
    ambush: {
      help:
        "The predator dives at the middle of the flock, and turns on the first prey that is near.",
      params: { attack: "centroidThenNearest" },
    },
    mixed: {
      help: "The predator draws a new way to choose with each target.",
      params: { attack: "mixed" },
    },
    split: {
      help: "Three predators each take a prey of their own.",
      params: { predators: 3, teamwork: "split" },
    },
    pincer: {
      help: "Three predators close in on one prey from three sides.",
      params: { predators: 3, teamwork: "pincer", attack: "peripheral" },
    },
    described: {
      help: "The rules as the paper words them: all can be hidden, and almost none survive.",
      params: { variant: "described" },
    },
  },
  metrics: [
    {
      name: "survivors",
      label: "Survivors",
      help: "Prey alive. At the end of a round it is their fitness.",
      most: "prey",
      live: true,
      headline: true,
    },
    {
      name: "timeLeft",
      unit: "s",
      label: "Seconds left",
      help: "Seconds until the round ends.",
      live: true,
      headline: true,
    },
    {
      name: "caught",
      label: "Caught",
      help: "Prey caught so far in the round.",
      live: false,
      most: "prey",
    },
    {
      name: "misses",
      label: "Misses",
      help: "Strikes so far in the round that a crowd of prey confused.",
      live: true,
    },
    {
      name: "polarization",
      label: "Polarization",
      help: "1 if all prey head one way, 0 in disorder.",
      live: true,
      range: [0, 1],
    },
    {
      name: "spacing",
      unit: "px",
      label: "Spacing",
      help: "Mean distance from a prey to the nearest other, in px.",
      live: true,
    },
  ],
  channels: {
    prey: [{ name: "hidden", step: 1 }],
    predators: [
      { name: "size", step: 0.1 },
      { name: "target", step: 1 },
      { name: "aiming", step: 1 },
      { name: "aimX", step: 1 },
      { name: "aimY", step: 1 },
      { name: "misses", step: 1 },
    ],
    obstacles: [{ name: "size", step: 0.125 }],
  },
  rules: {
    prey: [
      rule("alignment", "Alignment", "It matches the mean velocity of the prey that it sees."),
      rule("cohesion", "Cohesion", "It steers towards the prey that it sees."),
      rule("separation", "Separation", "It steers away from prey that are too close."),
      rule("dodge", "Dodge", "It swerves at a right angle for each predator that it sees."),
      rule("repel", "Repel", "It flees straight away from each predator that it sees."),
      rule(
        "wiggle",
        "Wiggle",
        "It presses on, weaving from side to side while it sees a predator.",
      ),
      OBSTACLES,
    ],
    predator: [
      rule("pursuit", "Pursuit", "It turns as hard as it can towards what its attack has picked."),
      OBSTACLES,
    ],
  },
};
