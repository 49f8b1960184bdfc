import assert from "node:assert/strict";
import { run } from "../../../../shared/lab/run.ts";
import { OPTIONS } from "../../../../shared/models/language/check/declarations.ts";
import { GLOBALS } from "../../../../shared/models/language/check/globals.ts";
import { MODEL_OPTIONS } from "../../../../shared/models/language/check/header.ts";
import { KIND_OPTIONS } from "../../../../shared/models/language/check/kinds.ts";
import { compileModel } from "../../../../shared/models/language/mod.ts";
import { VOCABULARY } from "../../../../shared/models/language/vocabulary.ts";
import { LANGUAGE_PAGE, withFreshTables } from "../../../../tools/model_tables.ts";
import { meanMetrics } from "../../../support/flocks.ts";

const names = (test) => VOCABULARY.filter(test).map(({ name }) => name).sort();

Deno.test("the vocabulary has exactly the words that the checker knows", () => {
  assert.deepEqual(names(({ after, within }) => !after && !within), Object.keys(GLOBALS).sort());
  const { prey, predators: predator } = KIND_OPTIONS;
  for (
    const [call, known] of Object.entries({ ...OPTIONS, model: MODEL_OPTIONS, prey, predator })
  ) {
    assert.deepEqual(names(({ within }) => within?.includes(call)), [...known].sort(), call);
  }
  const owners = {
    agent: "me",
    group: "me.prey()",
    population: "world.prey",
    world: "world",
    vector: "me.position",
  };
  for (const [owner, text] of Object.entries(owners)) {
    const source = `model({ dimensions: 3 }); prey((me) => { const x = ${text}.qqqqqqqq; });`;
    assert.throws(() => compileModel(source), ({ message }) => {
      const known = /Choose from: (.*)\./.exec(message)[1].split(", ");
      assert.deepEqual(names(({ after }) => after?.includes(owner)), known.sort());
      return true;
    });
  }
});

Deno.test("the language's page has fresh tables", () => {
  const page = Deno.readTextFileSync(LANGUAGE_PAGE);
  assert.ok(page.includes("`nearest(k)`"));
  assert.ok(page === withFreshTables(page), 'The tables are stale: run "deno task docs".');
});

Deno.test("the tutorial's code does what the tutorial says", () => {
  const page = Deno.readTextFileSync(new URL("../../../../docs/guide/write.md", import.meta.url));
  const [first, rule, more, sharks, crowd] = [...page.matchAll(/```js\n([^]*?)```/g)].map((m) =>
    m[1]
  );
  const header = first.replace(/^prey.*/m, "");
  const metrics = (source, params) => meanMetrics({ source, params, steps: 1800, burnIn: 600 }, 3);
  assert.ok(metrics(first).polarization < 0.2);
  assert.ok(metrics(header + rule).polarization > 0.8);
  assert.equal(metrics(header + more, { cohesion: 0.01 }).catches, 0);
  assert.throws(
    () => run({ source: header + more.replace("other.offset", "other.offset + 1") }),
    /Cannot add a number to a vector/,
  );
  assert.ok(metrics(header + more + sharks).catches > 0.005);
  const [plain, confused] = [0, 5].map((confusion) =>
    metrics(header + more + sharks + crowd, { confusion })
  );
  assert.ok(confused.catches < plain.catches / 2 && plain.alone > 0 && plain.alone < 0.5);
});
