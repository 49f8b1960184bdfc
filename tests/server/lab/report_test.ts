import assert from "node:assert/strict";
import { parseHTML } from "linkedom";
import { renderReport } from "../../../server/lab/report.ts";
import { formatCriterion, formatNumber } from "../../../shared/lab/report/format.ts";
import { plotFigure } from "../../../shared/lab/report/plot.ts";
import { sampleFindings } from "../../support/findings.ts";
import { assertClose } from "../../support/near.ts";

const WORDS = `</title><img src=x> "&amp;`;
const texts = (root, selector) => [...root.querySelectorAll(selector)].map((e) => e.textContent);
const numbers = (root, selector, name) =>
  [...root.querySelectorAll(selector)].map((element) => Number(element.getAttribute(name)));

function draw(layers, more = {}, onDot = undefined) {
  const figure = { x: { label: "x" }, y: { label: "y" }, layers, ...more };
  return plotFigure(figure, parseHTML("<html></html>").document, 600, onDot);
}

Deno.test("a report", async (t) => {
  const failures = [{ kind: "run", input: { name: WORDS }, error: WORDS }];
  const about = { version: "1.0", size: "quick", command: WORDS, failures };
  const html = await renderReport(sampleFindings(WORDS), about);
  const { document } = parseHTML(html);

  await t.step("opens with its size, and verdicts that follow from the figures shown", () => {
    assert.match(texts(document, ".notice").join(), /^Quick run.*1 run failed/);
    assert.deepEqual(texts(document, ".claims td:last-child"), [
      "? inconclusiveThe interval straddles the criterion.",
      "✗ not reproduced",
      "no data",
      "✓ supported",
      "? inconclusiveThe data do not rule out that there is no effect.",
    ]);
    assert.equal(texts(document, "[data-label=Ours]")[1], "0.390.38104 to 0.4");
    assert.ok(texts(document, "[data-label=Ours]")[4].endsWith(`${WORDS}: 1 (−1 to 3)`));
    assert.equal(texts(document, ".counts li").length, 4);
  });

  await t.step("keeps text as text, and needs nothing from outside", () => {
    assert.deepEqual(texts(document, "h1, #section-1 h2"), [WORDS, WORDS]);
    assert.ok(texts(document, "svg text").join().includes("<img"));
    assert.equal(document.querySelector("img, script, link, [src], [style], body style"), null);
    assert.doesNotMatch(html, /NaN|undefined|Infinity|url\(|href="(?!#|\.\/)/);
  });

  await t.step("is small with 18,600 dots, and the same each time", async () => {
    assert.ok(html.length < 200_000, `${html.length} characters`);
    assert.equal(await renderReport(sampleFindings(WORDS), about), html);
  });
});

Deno.test("plotFigure hands over each dot with its row, past rows that have no place", () => {
  const rows = [[3, 1, "a"], [2, null, "a"], [1, 5, "a"], [2, 2, "b"]]
    .map(([x, y, side]) => ({ x, y, side }));
  const found = [];
  const layers = [{ mark: "dot", rows, x: "x", y: "y" }];
  const plot = draw(layers, { facet: "side" }, (dot, row) => found.push([dot, row]));
  assert.deepEqual(texts(plot, ".plot-title"), ["a", "b"]);
  assert.deepEqual(found.map(([, row]) => row), [rows[0], rows[2], rows[3]]);
  const [three, one, two] = found.map(([dot]) => Number(dot.getAttribute("cx")));
  assert.ok(one < three);
  assertClose(two, (one + three) / 2, 0.1);
});

Deno.test("plotFigure sets bars side by side, as long as their values", () => {
  const rows = [["p", "ours", 1], ["p", "theirs", 2], ["q", "ours", -3]]
    .map(([y, kind, x]) => ({ x, y, kind }));
  const plot = draw([{ mark: "bar", rows, x: "x", y: "y", series: "kind" }]);
  const [widths, tops, heights] = ["width", "y", "height"]
    .map((name) => numbers(plot, ".plot-panel rect", name));
  assertClose(widths.map((width) => width / widths[0]), [1, 2, 3], 0.01);
  assertClose(tops[1], tops[0] + heights[0], 0.2);
  assert.deepEqual(texts(plot, ".plot-key"), ["ours", "theirs"]);
});

Deno.test("plotFigure labels a logarithmic axis, and says when there is no data", () => {
  const rows = [{ x: 0, y: 1 }, { x: 20, y: 1 }, { x: 600, y: 2 }];
  const layer = { mark: "line", rows, x: "x", y: "y" };
  const plot = draw([layer], { x: { label: "x", log: true } });
  assert.deepEqual(texts(plot, "text"), ["20", "50", "100", "200", "500", "1", "2"]);
  assert.ok(texts(draw([{ ...layer, rows: [] }]), "text").includes("No data"));
});

Deno.test("figures are shown short, and whole numbers in full", () => {
  const shown = [18600, 10712.4, 0.007731, -1.634e-4, -0, null].map((value) => formatNumber(value));
  assert.deepEqual(shown, ["18600", "10712", "0.00773", "−1.63e−4", "0", "–"]);
  assert.equal(formatCriterion({ above: 0, below: 4, strict: true }), "> 0 and < 4");
});
