import assert from "node:assert/strict";
import { interleave, meets, quantile, table } from "./report.ts";

const row = (targets, samples = [9, 2, 3]) => ({
  measure: "Step",
  unit: "ms",
  ours: { label: "ours", samples },
  baseline: { label: "theirs", samples: [12] },
  targets,
});

Deno.test("a row is judged on medians, and must meet every target", () => {
  assert.equal(quantile([40, 10, 20, 30], 0.5), 25);
  assert.ok(
    meets(row([{ on: "speedup", atLeast: 4 }, { on: "ratio", atMost: 0.25 }])),
  );
  assert.ok(
    !meets(row([{ on: "speedup", atLeast: 4 }, { on: "value", atMost: 2.9 }])),
  );
  assert.ok(!meets(row([{ on: "value", atMost: 5 }], [])));
  assert.equal(
    table([row([{ on: "speedup", atLeast: 5 }])]).split("\n")[2],
    "| Step | ours: 3 ms (2 to 9) | theirs: 12 ms | 4× as fast | at least 5× as fast | MISSED |",
  );
});

Deno.test("a ratio is to the baseline, which may be our own", () => {
  const own = { ...row([{ on: "ratio", atMost: 1 }]), baseline: { label: "idle", samples: [6] } };
  assert.equal(
    table([own]).split("\n")[2],
    "| Step | ours: 3 ms (2 to 9) | idle: 6 ms | 0.5× the baseline | at most 1× the baseline | met |",
  );
});

Deno.test("interleave lets each contender go first in turn", async () => {
  let turn = 0;
  assert.deepEqual(await interleave(2, { a: () => turn++, b: () => turn++ }), {
    a: [0, 3],
    b: [1, 2],
  });
});
