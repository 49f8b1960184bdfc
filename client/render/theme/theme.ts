import type { Style } from "../../../shared/engine/style.ts";
import { COLOURS, headingColour, mix } from "./palette.ts";
import { SHAPE, type Shape } from "./shape_ids.ts";

const PREDATORS = { hoik: SHAPE.fast, shark: SHAPE.shark, raptor: SHAPE.raptor, fox: SHAPE.fox };
/** How much of a body's width comes and goes as it beats its wings or tail. */
const BEATS = { dart: 0.16, arrow: 0, fish: 0.08, bird: 0.3, hen: 0 };
/** After Okabe and Ito, and Paul Tol. The first five suit every common kind of colour blindness. */
const GROUPS = [
  0xf4f4f4,
  0xf0e442,
  0x56b4f9,
  0xd9622b,
  0xb583c9,
  0x3fd0a0,
  0xc8a878,
  0x8f8fff,
  0xffaabb,
  0x99ddff,
];

/** A model's style, worked out into what drawing needs. */
export class Theme {
  readonly colours: Style["colours"];
  readonly prey: Shape;
  readonly predator: Shape;
  readonly beat: number;
  /** Whether the floor is light, so that what lies on it must be dark. */
  readonly light: boolean;
  /** For marks that must stand out from the floor. */
  readonly ink: number;
  /** For the grid and the edges. */
  readonly line: number;

  constructor(readonly style: Style) {
    const { floor } = this.colours = style.colours;
    // A recording may name a shape that this version does not have.
    const prey = Object.hasOwn(BEATS, style.preyShape) ? style.preyShape : "dart";
    const predator = Object.hasOwn(PREDATORS, style.predatorShape) ? style.predatorShape : "hoik";
    this.prey = SHAPE[prey];
    this.predator = PREDATORS[predator];
    this.beat = BEATS[prey];
    this.light = 0.3 * (floor >> 16) + 0.6 * ((floor >> 8) & 255) + 0.1 * (floor & 255) > 128;
    this.ink = this.light ? COLOURS.outside : COLOURS.white;
    this.line = style.colours.line ?? mix(floor, this.ink, 0.5);
  }

  groupColour(group: number): number {
    return this.style.groups?.[group]?.colour ?? this.legible(GROUPS[group % GROUPS.length]);
  }

  /** @param x With `y`, a unit vector. */
  headingColour(x: number, y: number): number {
    return this.legible(headingColour(x, y));
  }

  /** A prey's colour at an alarm from 0 to 1. */
  alarmed(colour: number, alarm: number): number {
    return mix(colour, 0, Math.min(1, 1.6 * alarm) * (this.light ? 1 : 0.55));
  }

  /** A bright colour, darkened if it would be lost on the floor. */
  legible(colour: number): number {
    return this.light ? mix(colour, 0, 0.45) : colour;
  }
}
