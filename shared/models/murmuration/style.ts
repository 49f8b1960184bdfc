import type { Style } from "../../engine/style.ts";

/** Dark birds against a dusk sky. */
export const STYLE: Style = {
  floor: "sky",
  preyShape: "bird",
  predatorShape: "raptor",
  colourBy: "plain",
  colours: {
    backdrop: 0xe9b489,
    floor: 0x8d7f9c,
    prey: 0x3a3550,
    predator: 0xc2281d,
    obstacle: 0x5d5673,
  },
};
