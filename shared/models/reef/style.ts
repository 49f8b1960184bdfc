import type { Style } from "../../engine/style.ts";

export const STYLE: Style = {
  floor: "water",
  preyShape: "fish",
  predatorShape: "shark",
  colourBy: "group",
  colours: {
    backdrop: 0x02161a,
    floor: 0x0a4248,
    prey: 0xffe08a,
    predator: 0xff5f6d,
    obstacle: 0xd98f86,
  },
};
