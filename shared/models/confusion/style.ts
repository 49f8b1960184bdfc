import type { Style } from "../../engine/style.ts";

export const STYLE: Style = {
  floor: "water",
  preyShape: "fish",
  predatorShape: "shark",
  colourBy: "group",
  groups: [{ name: "Flocker", colour: 0xf0e442 }, { name: "Loner", colour: 0x56b4f9 }],
  colours: {
    backdrop: 0x050b1c,
    floor: 0x0d2147,
    prey: 0xd6e4ff,
    predator: 0xff6b57,
    obstacle: 0x7f8fb5,
  },
};
