import type { Style } from "../../engine/style.ts";

export const STYLE: Style = {
  floor: "grid",
  preyShape: "fish",
  predatorShape: "shark",
  colourBy: "heading",
  colours: {
    backdrop: 0x04050d,
    floor: 0x11142e,
    prey: 0xdcd2ff,
    predator: 0xff7a59,
    obstacle: 0x8f86b8,
    line: 0x7d86d9,
  },
};
