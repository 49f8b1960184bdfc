/** The colours that all models share, as 0xRRGGBB. */
export const COLOURS = {
  outside: 0x060a13,
  isolated: 0xffe066,
  refusal: 0xff8d7d,
  white: 0xffffff,
} as const;

/**
 * Lightened from Okabe and Ito's and Paul Tol's colour-blind-safe sets, most distinct first. No set
 * tells thirty players apart, so a name goes wherever a colour does.
 */
const PLAYERS = [
  0xffb020,
  0x4aa3ff,
  0x3fe0b0,
  0xea68b8,
  0xf7f36b,
  0xa58bff,
  0x8eeaff,
  0xaac43a,
  0xffc4b0,
  0x1fae9e,
];

/** The colour for a `Player.colour`. */
export function playerColour(number: number): number {
  return PLAYERS[number % PLAYERS.length];
}

/** The colour of a steering rule, by its place in the model's list. */
export function ruleColour(place: number): number {
  return PLAYERS[(place + 1) % PLAYERS.length];
}

/**
 * The colour for a heading, given as a unit vector. One axis runs from blue to orange and the other
 * from dark to light, and both survive every common kind of colour blindness.
 */
export function headingColour(x: number, y: number): number {
  const red = Math.min(255, 190 + 115 * x - 20 * y);
  const green = 168 + 12 * x - 82 * y;
  const blue = Math.min(255, 185 - 125 * x - 25 * y);
  return (red << 16) | (green << 8) | blue;
}

/** The colour a `share` of the way from one to another. */
export function mix(from: number, to: number, share: number): number {
  const red = (from >> 16) + share * ((to >> 16) - (from >> 16));
  const green = ((from >> 8) & 255) + share * (((to >> 8) & 255) - ((from >> 8) & 255));
  const blue = (from & 255) + share * ((to & 255) - (from & 255));
  return (red << 16) | (green << 8) | blue;
}

/** A colour as CSS writes it. */
export function css(colour: number): string {
  return `#${colour.toString(16).padStart(6, "0")}`;
}

/** Seven against ten colours: players who share a colour differ in mark, up to seventy. */
const MARKS = ["●", "▲", "■", "◆", "★", "▼", "✚"];

/** The mark that goes before the name of a `Player.colour`. */
export function playerMark(number: number): string {
  return MARKS[number % MARKS.length];
}

/** The Sun's and the Moon's, which the style sheet has too. */
export const TEAM_COLOURS = [0xffc857, 0xa9b8ff] as const;

/** The Sun's, the Moon's, the Star's and the Comet's. Each side also has an emblem. */
export const SIDE_COLOURS: readonly number[] = [...TEAM_COLOURS, 0xff7ac6, 0x4fe8a8];

/** The colour of a player and their pieces: their own, or that of their team or side. */
export function colourOf(
  { colour, team, side }: { colour: number; team?: 0 | 1; side?: number },
): number {
  if (side !== undefined) return SIDE_COLOURS[side];
  return team === undefined ? playerColour(colour) : TEAM_COLOURS[team];
}
