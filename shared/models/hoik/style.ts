import type { Style } from "../../engine/style.ts";

export const STYLE: Style = {
  floor: "grid",
  preyShape: "dart",
  predatorShape: "hoik",
  colourBy: "plain",
  colours: {
    backdrop: 0x060a13,
    floor: 0x0c172e,
    prey: 0xcfe8ff,
    predator: 0xff5d47,
    obstacle: 0x8a9cc0,
    trail: 0x4f9dff,
    line: 0x5b86d6,
  },
};
