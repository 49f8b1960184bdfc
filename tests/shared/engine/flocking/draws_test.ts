import { chanceOrder } from "../../../../shared/engine/flocking/describe.ts";
import { drawHeading, drawNormal } from "../../../../shared/engine/flocking/draws.ts";
import { Random } from "../../../../shared/engine/random.ts";
import { Vector } from "../../../../shared/engine/vector.ts";
import { mean } from "../../../support/flocks.ts";
import { norm, plus, unit } from "../../../support/lists.ts";
import { assertClose, xyz } from "../../../support/near.ts";

function sample(draw, count, random = new Random(1)) {
  return Array.from({ length: count }, () => xyz(draw(new Vector(), random)));
}

Deno.test("drawNormal gives three uncorrelated standard normals", () => {
  const draws = sample(drawNormal, 20_000);
  for (const axis of [0, 1, 2]) {
    const moment = (power) => mean(draws.map((draw) => draw[axis] ** power));
    const covariance = mean(draws.map((draw) => draw[axis] * draw[(axis + 1) % 3]));
    assertClose([moment(1), moment(2), moment(4) / 9, covariance], [0, 1, 1 / 3, 0], 0.04);
  }
});

Deno.test("drawHeading gives level unit vectors that favour no axis or diagonal", () => {
  const draws = sample(drawHeading, 20_000);
  assertClose(mean(draws.map(([x, y]) => x * x + y * y)), 1);
  for (const harmonic of [1, 2, 4]) {
    assertClose(mean(draws.map(([x, y]) => Math.cos(harmonic * Math.atan2(y, x)))), 0, 0.02);
  }
});

Deno.test("chanceOrder is the mean polarization of random headings, in 2-D and in 3-D", () => {
  const random = new Random(1);
  for (const [dimensions, draw] of [[2, drawHeading], [3, drawNormal]]) {
    const orders = Array.from(
      { length: 5000 },
      () => norm(plus(...sample(draw, 60, random).map(unit))) / 60,
    );
    assertClose(mean(orders), chanceOrder(60, dimensions).value, 0.003);
  }
});
