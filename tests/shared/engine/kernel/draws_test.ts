import { normals } from "../../../../shared/engine/kernel/draws.ts";
import { extendKey } from "../../../../shared/engine/random.ts";
import { Vector } from "../../../../shared/engine/vector.ts";
import { mean } from "../../../support/flocks.ts";
import { assertClose, xyz } from "../../../support/near.ts";

Deno.test("normals are standard, and unrelated across axes, agents and steps", () => {
  const count = 40_000;
  const draw = (step, id) => xyz(normals(new Vector(), extendKey(1, step), id));
  const rows = Array.from(
    { length: count },
    (_, id) => [...draw(0, id), draw(0, id + 1)[0], draw(1, id)[0]],
  );
  // Each bound is four standard errors.
  const error = 4 / Math.sqrt(count);
  for (let i = 0; i < 5; i++) {
    assertClose(mean(rows.map((row) => row[i])), 0, error);
    assertClose(mean(rows.map((row) => row[i] ** 2)), 1, Math.sqrt(2) * error);
    assertClose(mean(rows.map((row) => row[i] ** 4)), 3, Math.sqrt(96) * error);
    for (let j = 0; j < i; j++) assertClose(mean(rows.map((row) => row[i] * row[j])), 0, error);
  }
});
