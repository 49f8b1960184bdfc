import type { Style } from "../../engine/style.ts";

export const STYLE: Style = {
  floor: "grid",
  preyShape: "fish",
  predatorShape: "shark",
  colourBy: "heading",
  colours: {
    backdrop: 0x0a0716,
    floor: 0x191335,
    prey: 0xdcd2ff,
    predator: 0xff7a59,
    obstacle: 0x8f86b8,
  },
};
