import type { Style } from "../../engine/style.ts";

export const STYLE: Style = {
  floor: "plain",
  preyShape: "bird",
  predatorShape: "raptor",
  colourBy: "plain",
  colours: {
    backdrop: 0x0d0914,
    floor: 0x1d142e,
    prey: 0xfff0d4,
    predator: 0xff4f7b,
    obstacle: 0x9a8cbd,
  },
};
