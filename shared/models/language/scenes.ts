/** The looks that a file can choose from. */
import type { ModelInfo } from "../../engine/model.ts";
import type { Style } from "../../engine/style.ts";

function scene(
  floor: Style["floor"],
  preyShape: Style["preyShape"],
  predatorShape: Style["predatorShape"],
  [backdrop, ground, prey, predator, obstacle]: readonly number[],
  nouns: ModelInfo["nouns"],
): Pick<ModelInfo, "style" | "nouns"> {
  const colours = { backdrop, floor: ground, prey, predator, obstacle };
  const colourBy = floor === "plain" ? "heading" : "plain";
  return { style: { floor, preyShape, predatorShape, colourBy, colours }, nouns };
}

export const SCENES = {
  grid: scene("grid", "dart", "hoik", [0x080b12, 0x111826, 0xd8e4f5, 0xff5d5d, 0x7c8aa5], {
    prey: ["boid", "boids"],
    predator: ["hoik", "hoiks"],
  }),
  sea: scene("water", "fish", "shark", [0x031019, 0x07304a, 0xbfeaf5, 0xff6b57, 0x6f93a3], {
    prey: ["fish", "fish"],
    predator: ["shark", "sharks"],
  }),
  sky: scene("sky", "bird", "raptor", [0x0b1020, 0x27365e, 0xf1ecdf, 0xff7a4d, 0x8791ad], {
    prey: ["bird", "birds"],
    predator: ["falcon", "falcons"],
  }),
  meadow: scene("grass", "hen", "fox", [0x0a1209, 0x24421f, 0xf6ecd2, 0xff7b33, 0x948a76], {
    prey: ["hen", "hens"],
    predator: ["fox", "foxes"],
  }),
  particles: scene("plain", "arrow", "hoik", [0x07080c, 0x101219, 0xdfe3ee, 0xff5d5d, 0x7d8496], {
    prey: ["particle", "particles"],
    predator: ["predator", "predators"],
  }),
} as const;

export type SceneName = keyof typeof SCENES;
export const SCENE_NAMES = Object.keys(SCENES) as readonly SceneName[];

/** Each shows on every scene. Kinds with no colour take them in this order, predators from the end. */
export const COLOURS: Readonly<Record<string, number>> = {
  blue: 0x6cc4ff,
  yellow: 0xffe066,
  green: 0x7be495,
  white: 0xf4f4f4,
  grey: 0xa3acb9,
  pink: 0xff9ed2,
  purple: 0xc29bff,
  orange: 0xffa347,
  red: 0xff5d5d,
};
