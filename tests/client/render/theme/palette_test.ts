import assert from "node:assert/strict";
import { headingColour, playerColour } from "../../../../client/render/theme/palette.ts";
import { Theme } from "../../../../client/render/theme/theme.ts";
import { STYLE } from "../../../../shared/models/hoik/style.ts";

/** Viénot, Brettel and Mollon's projections for red- and green-blind eyes, on linear RGB. */
const EYES = {
  typical: ([r, g, b]) => [r, g, b],
  protan: ([r, g, b]) => [0.112 * r + 0.888 * g, 0.112 * r + 0.888 * g, b],
  deutan: ([r, g, b]) => [0.293 * r + 0.707 * g, 0.293 * r + 0.707 * g, b],
};

function seen(colour, eye) {
  const linear = [16, 8, 0].map((shift) => (((colour >> shift) & 255) / 255) ** 2.2);
  return EYES[eye](linear).map((level) => 255 * level ** (1 / 2.2));
}

function assertDistinct(colours, least) {
  for (const eye in EYES) {
    colours.forEach((one, index) => {
      for (const other of colours.slice(0, index)) {
        const [a, b] = [seen(one, eye), seen(other, eye)];
        const gap = Math.hypot(...a.map((level, channel) => level - b[channel]));
        assert.ok(
          gap > least,
          `${one.toString(16)} and ${other.toString(16)}: ${gap} to a ${eye} eye`,
        );
      }
    });
  }
}

Deno.test("playerColour tells the first five players and the wild apart, also to colour-blind eyes", () => {
  assertDistinct([STYLE.colours.predator, ...[0, 1, 2, 3, 4].map(playerColour)], 40);
});

Deno.test("headingColour tells the four directions apart, also to colour-blind eyes", () => {
  assertDistinct([[1, 0], [0, 1], [-1, 0], [0, -1]].map(([x, y]) => headingColour(x, y)), 90);
});

Deno.test("Theme tells the first five groups apart, also to colour-blind eyes", () => {
  const theme = new Theme(STYLE);
  assertDistinct([0, 1, 2, 3, 4].map((group) => theme.groupColour(group)), 40);
});
