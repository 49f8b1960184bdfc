import assert from "node:assert/strict";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import * as fc from "fast-check";
import { Outline } from "../../../client/editor/code/outline.ts";
import { suggestionsAt } from "../../../client/editor/code/suggestions.ts";
import { modelOf } from "../../../shared/models/registry.ts";
import { AWKWARD, EXAMPLES } from "../../support/model_files.ts";

const parse = (source) => javascriptLanguage.parser.parse(source);

/** What is offered at the `|` of a text. */
function offered(marked, info) {
  const source = marked.replace("|", "");
  return suggestionsAt(new Outline(parse(source), source), marked.indexOf("|"), info).list;
}

/** Checks for each word, and for the lack of each that starts with a minus. */
function assertOffers(marked, expected, info) {
  const names = offered(marked, info).map(({ name }) => name);
  const found = expected.split(" ").map((word) => word.replace("-", ""))
    .map((name) => names.includes(name) ? name : `-${name}`);
  assert.equal(found.join(" "), expected, marked);
}

const inRule = (line) =>
  `const sight = param(60);
const state = { energy: 1, home: vector(0, 0) };
function pull(group) { return group.mean((one) => one.offset); }
const hens = prey({ state }, (me) => {
  const near = me.neighbours(sight);
  ${line}
  const later = pull(near);
});
predator({ state: { hunger: 0 } });`;

Deno.test("after a dot come the members of what stands before it", () => {
  for (
    const [line, expected] of [
      ["me.|", "neighbours velocity energy -hunger -offset -count -steer"],
      ["steer('a', me.ve|);", "velocity energy -x"],
      ["near.|", "mean closest inView -centre -position"],
      ["near\n    .where((o) => o.energy > 1)\n    .|", "mean closest -position"],
      ["near.mean((other) => other.|);", "offset energy -hunger -mean"],
      ["me.predators(9).closest.|", "offset hunger -energy"],
      ["me.obstacles(9).sum(rock => rock.|);", "size -hunger -energy"],
      ["(2 * me.home - me.position).|", "x y -position"],
      ["pull(near).|", "x y -count"],
      ["(near.count > 0 ? near.closest.offset : 0).|", "x -count"],
      ["world.|", "width prey step -position"],
      ["world.predators.|", "centre count -closest -caught"],
      ["hens.mean((hen) => hen.|);", "energy -offset"],
      ["near.count.|", "-x -count"],
      ["mystery.|", "x count position"],
    ]
  ) assertOffers(inRule(line), expected);
});

Deno.test("a function's arguments have the types of where it is used", () => {
  const kinds = "prey({ state: { fat: 1 } });\npredator({ state: { hunger: 0 }, feed });";
  assertOffers(`function feed(fox, hen) { fox.| }\n${kinds}`, "hunger -fat");
  assertOffers(`function feed(fox, hen) { hen.| }\n${kinds}`, "fat -hunger");
  assertOffers(`${kinds}\nattack((fox, hen) => hen.|);`, "fat -hunger");
  assertOffers("function f(them) { them.| }\nprey((me) => f(me.prey()));", "closest -position");
  assertOffers(`function unused(me) { me.| }\n${kinds}`, "position fat hunger -count");
});

Deno.test("a declaration's braces offer the options that it has yet to be given", () => {
  assertOffers("model({ title: 'A', | });", "edges width -title -count -steer");
  assertOffers("prey({ co|, speed: 2 });", "count colour caught -speed -reach");
  assertOffers("predator({\n  // How fast.\n  sp|\n});", "speed reach -caught");
  assertOffers("const a = param(1, {|});", "min whole -mutation");
  assertOffers("prey({ state: { a: trait(0, { m| }) } });", "mutation -whole");
  assertOffers("const both = { | };\nprey(both);", "count");
  assertOffers("const fast = 3;\nprey({ speed: f| });", "fast floor -count");
  assert.deepEqual(offered("prey({ state: { e| } });"), []);
});

Deno.test("quotes offer an option's words, and a preset the file's parameters", () => {
  const { info } = modelOf({ source: AWKWARD });
  assertOffers('model({ edges: "|" });', "wrap soft -sea");
  assertOffers('prey({ colour: "b|" });', "blue");
  assertOffers(`${AWKWARD}preset("a", { größe: 20, | });`, "速度 prey width -größe", info);
  assertOffers(`${AWKWARD}preset("a", { ऊर्जा: "|" });`, "да нет", info);
  assertOffers(AWKWARD.replace('== "да"', '== "|"'), "да нет", info);
  const [{ help }] = offered(`${AWKWARD}grö|`, info).filter(({ name }) => name === "größe");
  assert.equal(help, "A parameter: 10 to 80 =1+1, and 40 by default.");
});

Deno.test("a name is offered where it can be used", () => {
  for (const line of ["s|", "|", "steer('a', 2 * |);"]) {
    assertOffers(inRule(line), "steer sight near me pull -later -group -param -mean");
  }
  assertOffers(`${inRule("")}\n|`, "metric hens sight -near -steer");
  for (const line of ["// me.|", "steer('me.|');", "const ne|", "const |", "0.|", "1e|"]) {
    assert.deepEqual(offered(inRule(line)), [], line);
  }
});

Deno.test("every name that an example uses is offered in its place", () => {
  for (const source of [...EXAMPLES, AWKWARD]) {
    const [tree, { info }] = [parse(source), modelOf({ source })];
    let count = 0;
    tree.iterate({
      enter({ name, from, to }) {
        if (name !== "VariableName" && name !== "PropertyName") return;
        const { list } = suggestionsAt(new Outline(tree, source), to, info);
        assert.ok(list.some(({ name }) => name === source.slice(from, to)), source.slice(0, to));
        // A value of unknown type would be offered everything.
        assert.ok(name === "VariableName" || list.length < 25, source.slice(0, to));
        count++;
      },
    });
    assert.ok(count > 20);
  }
});

Deno.test("any place in a broken text has an answer", async () => {
  offered("const a = b + b, b = a + a;\nfunction f(x) { return f(x) + f(x); }\n(a + f(a)).|");
  await fc.assert(
    fc.property(fc.constantFrom(...EXAMPLES), fc.nat(), fc.nat(300), (text, start, length) => {
      const from = start % text.length;
      const source = text.slice(0, from) + text.slice(from + length);
      const tree = parse(source);
      for (let at = Math.max(0, from - 3); at <= Math.min(source.length, from + 30); at++) {
        const found = suggestionsAt(new Outline(tree, source), at);
        assert.ok(found.from <= at && at <= found.to);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});
