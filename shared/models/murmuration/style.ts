import type { Style } from "../../engine/style.ts";

/** Dark birds against a dusk sky. */
export const STYLE: Style = {
  floor: "sky",
  preyShape: "bird",
  predatorShape: "raptor",
  colourBy: "plain",
  colours: {
    backdrop: 0xf7c9a0,
    floor: 0xc4b0bd,
    prey: 0x4d4a73,
    predator: 0xc2281d,
    obstacle: 0x5d5673,
    line: 0x7a6a8c,
  },
};
