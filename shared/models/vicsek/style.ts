import type { Style } from "../../engine/style.ts";

/** Arrows coloured by heading, so that order is one colour and disorder is all of them. */
export const STYLE: Style = {
  floor: "plain",
  preyShape: "arrow",
  predatorShape: "hoik",
  colourBy: "heading",
  colours: {
    backdrop: 0x08080c,
    floor: 0x14141c,
    prey: 0xe8e8f0,
    predator: 0xffffff,
    obstacle: 0x74748a,
  },
};
