import type { Style } from "../../engine/style.ts";

export const STYLE: Style = {
  floor: "grass",
  preyShape: "hen",
  predatorShape: "fox",
  colourBy: "group",
  colours: {
    backdrop: 0x0a1208,
    floor: 0x1f3a1c,
    prey: 0xfff3d6,
    predator: 0xff7b2e,
    obstacle: 0xb08d62,
  },
};
