import assert from "node:assert/strict";
import { commandOf, designIn, fragmentOf } from "../../../client/lab/design.ts";
import { EXAMPLES } from "../../../client/lab/examples.ts";
import { startingDesign } from "../../../client/lab/form/suggestions.ts";
import { planFor } from "../../../client/lab/plans/plan_for.ts";
import { MODELS } from "../../../shared/models/registry.ts";

Deno.test("every example, and every model's first design, is accepted", () => {
  const first = ["sweep", "evolve"].flatMap((kind) =>
    MODELS.map(({ info }) => startingDesign(kind, info))
  );
  for (const design of [...EXAMPLES.map(({ design }) => design), ...first]) {
    assert.ok(planFor(design).job.tasks > 1, fragmentOf(design));
  }
});

Deno.test("a design survives the address", () => {
  const flags = [["rows", "é;b\r\n1e+3;50% & #2"], ["minimize", ""], ["set", "a=1"], ["set", "b="]];
  const design = { kind: "evolve", flags };
  assert.deepEqual(designIn(new URL(fragmentOf(design), "http://lab.test/").hash), design);
  assert.equal(designIn("#host=secret"), null);
});

Deno.test("a link's text stays text in the command, and it cannot add flags", () => {
  assert.equal(
    commandOf(designIn("#sweep&vary=a=1, 2&set=b=it's $HOME")),
    String.raw`hoik lab sweep --vary 'a=1, 2' --set 'b=it'\''s $HOME' --out sweep`,
  );
  assert.throws(() => planFor(designIn("#evolve&scenario=x")), /Unknown option "scenario"/);
});
