/** Mistakes that people make, and hostile files. `»` marks where the error must point. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { nonFiniteColumn } from "../../../../shared/engine/state_rules.ts";
import { compileModel, SourceError } from "../../../../shared/models/language/mod.ts";
import { setupFor } from "../../../../shared/models/setup.ts";
import { EXAMPLES } from "../../../support/examples.ts";
import { seeded } from "../../../support/sample.ts";

const rule = (body) =>
  `const sight = param(50);\nprey({ state: { energy: 1 } }, (me) => {\n  const near = me.neighbours(sight);\n  ${body}\n});`;
const many = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");

const MISTAKES = [
  [rule('steer("a", »me.velocity + 1);'), /^Cannot add a number to a vector\. Multiply/],
  [rule('steer("a", »me.velocity * me.velocity);'), /multiply a vector by a vector.*dot/],
  [rule("if (»me.velocity > 1) die();"), /compare a vector with a number.*length/],
  [rule('steer("a", »near);'), /Expected a vector, but this is a group.*near\.mean/],
  [rule('steer("a", »near.count);'), /Expected a vector, but this is a number/],
  [rule("»steer(me.velocity);"), /too few values\. Write steer\(name, vector/],
  [rule("if (»near.count) die();"), /Expected a condition.*n > 0/],
  [rule("if (»me.energy = 1) die();"), /"=="/],
  [rule('steer("a", me.»velocty);'), /no "velocty"\. Did you mean "velocity"/],
  [rule("me.energy = me.»neighbors(9).count;"), /Did you mean "neighbours"/],
  [rule("me.energy = near.»length;"), /Did you mean "count"/],
  [rule("me.energy = near.»count();"), /not a function\. Leave out the brackets/],
  [rule("me.energy = »sihgt;"), /Did you mean "sight"/],
  [rule("me.energy = »Math.sqrt(2);"), /Leave out "Math\."/],
  [rule("me.energy = »2 ^ 3;"), /Did you mean "\*\*"/],
  [rule("me.energy = 2»sight;"), /To multiply/],
  [rule("me.energy = me.»distance;"), /Only a member of a group/],
  [rule("me.»enrgy = 1;"), /Did you mean "energy"/],
  [rule("me.»position = me.velocity;"), /Move it with steer/],
  [rule("»near.closest.energy = 0;"), /only its own state/],
  [rule("»sight = 1;"), /cannot change/],
  [
    rule("let n = 0; me.energy = near.sum((o) => { »n += 1; return 1; });"),
    /Use the group's "sum"/,
  ],
  [rule("me.energy = near.sum((o) => { »o.distance; });"), /does nothing with it/],
  [rule("me.energy = near.sum(»(o) => {});"), /needs "return"/],
  [rule("me.energy = near.sum(»1);"), /Expected a function/],
  [rule('near.sum((o) => »steer("a", o.offset));'), /inside a function over a group/],
  [
    rule("me.energy = near.sum((o) => »o.neighbours(9).count);"),
    /keep what it finds in its "state"/,
  ],
  [rule("me.energy = »world.prey.sum((o) => o.speed - me.speed);"), /Use a group/],
  [rule("me.energy = near.nearest(»me.energy).count;"), /the same for all/],
  [rule("me.energy = »chance(0.5) ? 1 : me.velocity;"), /a number in one case and a vector/],
  [rule("const f = (x) => { if (x > 0) return 1; »}; me.energy = f(me.speed);"), /some cases only/],
  [rule("const f = (x) => »f(x); me.energy = f(1);"), /cannot call itself/],
  [rule("»for (const o of near) die();"), /There are no loops/],
  [rule("»while (true) {}"), /There are no loops/],
  [rule("»chase(near.closest);"), /A predator chases one prey/],
  [rule("const x = »param(1);"), /at the top of the file/],
  [rule("steer(»“a”, me.velocity);"), /curly quote/],
  [rule("me.energy = near».\n  const x = 1;"), /must follow this dot/],
  [rule("me.energy = »−1;"), /plain minus/],
  [rule("me.energy = 1»\u200b;"), /U\+200B/],
  [rule('steer("a" »me.velocity);'), /Did not expect "me".*comma/],
  [rule('steer("a", vector(1, 2, »3));'), /flat/],
  ["prey((me) => {\n  die();\n»", /ends too soon/],
  ["prey(»(me) => me.velocity);", /result is not used/],
  ["// Nothing yet.»\n", /needs prey/],
  ["#» A comment\nprey();", /"\/\/"/],
  ["»let x = 1; prey();", /"state"/],
  ['prey(); »model({ title: "Late" });', /comes first/],
  ['model({ edges: »"wall" }); prey();', /Did you mean "walls"/],
  ["prey({ »color: 1 });", /Did you mean "colour"/],
  ["prey({ speed: »world.step });", /only on numbers and parameters/],
  ["prey({ state: { »speed: 1 } });", /has "speed" already/],
  ["prey({ state: { n: »random() } });", /Put this in a rule, or in "start"/],
  ["prey({ count: »1e9 });", /from 0 to 250000/],
  ["const a = prey(); »prey();", /each has a name/],
  ["const a = prey(); const n = a.count; const b = »prey();", /Move this up/],
  ["const »width = param(5); prey();", /model\(\{ width/],
  ["const »seed = param(5); prey();", /is taken/],
  ["const »toString = param(5); prey();", /is taken/],
  ["const »__proto__ = param(5); prey();", /starts with a letter/],
  ["const x = param(»5, { max: 2 }); prey();", /within the range/],
  ["»param(5); prey();", /Give it a name/],
  ["const min = param(1); const x = »min(1, 2); prey();", /Give your own another name/],
  ['const c = choice(["one", "two"]); const t = c == »"tow"; prey();', /Did you mean "two"/],
  ['prey(); preset("p", »{ pray: 1 });', /Did you mean "prey"/],
  ['prey(); metric(»"=cmd()", 1);', /starts with a letter/],
  ['model({ title: »"a\\nb" }); prey();', /one line/],
  ["prey(); attack((a, b) => { a.»rest = 0; return true; });", /only answers/],
  ...["globalThis", "Deno", "eval", "Function", "process", "constructor", "require"]
    .map((name) => [`»${name}("x"); prey();`, /has no meaning here/]),
  [rule("me.»constructor();"), /has no "constructor"/],
  [rule("const p = near.»__proto__;"), /has no "__proto__"/],
  [rule('const p = »me["x"];'), /no "\[ \]"/],
  ['»import "x"; prey();', /not in the model language/],
  ["const x = »`${1}`; prey();", /plain quotes/],
  ["const x = »/(a+)+$/; prey();", /Expected a number/],
];

function errorOf(source) {
  try {
    compileModel(source);
  } catch (error) {
    if (error instanceof SourceError) return error;
    throw error;
  }
  assert.fail(`This compiled:\n${source.slice(0, 500)}`);
}

Deno.test("an error names the line, the column and the likely fix", () => {
  for (const [marked, message] of MISTAKES) {
    const lines = marked.slice(0, marked.indexOf("»")).split("\n");
    const error = errorOf(marked.replace("»", ""));
    assert.match(error.message, message, `${marked}\n${error.message}`);
    const place = [lines.length, lines.at(-1).length + 1];
    assert.deepEqual([error.line, error.column], place, `${marked}\n${error.line}:${error.column}`);
  }
});

Deno.test("a file that is past a limit is refused", () => {
  const doubling = many(
    11,
    (i) => `const f${i + 1} = (x) => f${i}(x) + f${i}(x + 1) + f${i}(x + 2);`,
  );
  const LIMITS = [
    [`prey();${" ".repeat(20_000)}`, /at most 20000 characters/],
    [`const x = ${"(".repeat(9000)}1${")".repeat(9000)}; y`, /nested too deeply|no meaning/],
    [
      `const unused = () => ${"-".repeat(300).split("").join(" ")}1; prey();`,
      /nested more than 100/,
    ],
    [`const f0 = (x) => x;\n${doubling}\nconst y = f11(1); prey();`, /more than 20000 parts/],
    [
      `${
        rule(
          `const f = (x) => sin(sin(sin(sin(x)))); ${
            many(200, (i) => `me.energy += f(me.speed + ${i});`)
          }`,
        )
      }`,
      /operations/,
    ],
    [rule(`let x = me.speed;${many(100, () => "x = sin(x);")}`), /chain of more than/],
    [rule(many(30, (i) => `me.energy += near.nearest(${i + 1}).count;`)), /searches/],
    [
      rule(many(70, (i) => `me.energy += world.prey.sum((o) => o.speed + ${i});`)),
      /whole populations/,
    ],
    [rule(many(17, (i) => `steer("t${i}", me.velocity);`)), /at most 16 names/],
    [many(70, (i) => `const p${i} = param(1);`), /at most 64 parameters/],
    [many(9, (i) => `const k${i} = prey();`), /at most 8 kinds/],
    [`prey({ state: { ${many(17, (i) => `s${i}: 0,`)} } });`, /at most 16 numbers/],
    ["const a = prey({ count: 2e5 }), b = prey({ count: 2e5 });", /limit is 250000/],
    [
      'prey({ count: 2e5 }, (me) => steer("a", me.prey().sum((o) => o.offset)));',
      /A step would take/,
    ],
  ];
  for (const [source, message] of LIMITS) assert.match(errorOf(source).message, message);
});

Deno.test("parameters that would make a step too slow are refused", () => {
  const model = compileModel(EXAMPLES["couzin.flock"]);
  assert.throws(() => setupFor(model, { params: { prey: 250_000 } }), { reason: "too_dense" });
});

Deno.test("a damaged example is refused with its place, or runs and stays finite", async () => {
  const files = Object.values(EXAMPLES).map((text) => text.match(/\w+|\s+|[^]/g));
  const words = [
    ...new Set([...files.flat(), "1e39", "-", "...", "?.", "`", "\\", "\0", "\ud800"]),
  ];
  const edit = fc.tuple(fc.nat(), fc.nat(3), fc.option(fc.nat()));
  let compiled = 0;
  await fc.assert(
    fc.property(
      fc.constantFrom(...files),
      fc.array(edit, { minLength: 1, maxLength: 2 }),
      (file, edits) => {
        const tokens = [...file];
        for (const [at, cut, word] of edits) {
          tokens.splice(at % tokens.length, cut, word === null ? "" : words[word % words.length]);
        }
        const source = tokens.join("");
        let model;
        try {
          model = compileModel(source);
        } catch (error) {
          if (!(error instanceof SourceError)) throw error;
          return assert.ok(error.line <= source.split("\n").length && /[.?]$/.test(error.message));
        }
        compiled++;
        const world = model.create(setupFor(model, {}).params, 1);
        for (let step = 0; step < 3; step++) world.step();
        assert.equal(nonFiniteColumn(world.snapshot()), undefined);
      },
    ),
    seeded(300),
  );
  assert.ok(compiled > 10);
});
