import type { Style } from "../../engine/style.ts";

export const STYLE: Style = {
  floor: "water",
  preyShape: "fish",
  predatorShape: "shark",
  colourBy: "plain",
  colours: {
    backdrop: 0x031019,
    floor: 0x07304a,
    prey: 0xbfeaf5,
    predator: 0xff6b57,
    obstacle: 0x6f93a3,
  },
};
