import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import manifest from "../package.json" with { type: "json" };
import { MODELS } from "../shared/models/registry.ts";
import { filesIn } from "../tools/files.ts";
import { MODELS_PAGE, withFreshTables } from "../tools/model_tables.ts";
import { ROOT } from "../tools/targets.ts";

const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...filesIn("docs").filter((path) => /\.md$/.test(path)),
];

const read = (path) => Deno.readTextFileSync(join(ROOT, path));

/** A page's links and pictures within the project, with paths from its root. */
function linksOf(page) {
  return [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map((
    [, file, anchor],
  ) => ({
    path: file === "" ? page : posix.join(posix.dirname(page), file),
    anchor,
  }));
}

function anchorsOf(page) {
  return [...read(page).replace(/^```[^]*?^```/gm, "").matchAll(/^#+ (.*)/gm)]
    .map(([, title]) => title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

/** What `find` reports for any page, each with the page's name. */
const faults = (find) => PAGES.flatMap((page) => find(page).map((what) => `${page}: ${what}`));

Deno.test("docs/reference/models.md has a picture and fresh tables for every model", () => {
  const page = Deno.readTextFileSync(MODELS_PAGE);
  for (const { info: { id } } of MODELS) {
    assert.ok(page.includes(`tables of ${id} -->`) && page.includes(`(../images/${id}.jpg)`), id);
  }
  assert.ok(page === withFreshTables(page), 'The tables are stale: run "deno task docs".');
  const edited = page.replace("| `cohesion` | 0.2 |", "| `cohesion` | 0.3 |");
  assert.notEqual(edited, withFreshTables(edited));
});

Deno.test("every link and picture leads to a file, and to a heading if it names one", () => {
  assert.ok(linksOf("README.md").length > 10);
  const broken = ({ path, anchor }) =>
    !existsSync(join(ROOT, path)) || (anchor !== "" && !anchorsOf(path).includes(anchor));
  assert.ok(broken({ path: "README.md", anchor: "no-such-heading" }));
  assert.deepEqual(faults((page) => linksOf(page).filter(broken).map(Object.values)), []);
});

Deno.test("the README lists every page, and the package holds all that they link to", () => {
  const listed = ["README.md", ...linksOf("README.md").map(({ path }) => path)];
  assert.deepEqual(PAGES.filter((page) => !listed.includes(page)), []);
  // npm packs the README and the licence by itself.
  const packed = ["README.md", "LICENSE", ...manifest.files];
  const missing = (path) => !packed.some((entry) => `${path}/`.startsWith(`${entry}/`));
  assert.ok(missing("tools/build.ts"));
  assert.deepEqual(faults((page) => linksOf(page).map(({ path }) => path).filter(missing)), []);
});

Deno.test("the paths that the docs give exist, as do the pages that the code names", () => {
  const gone = (text, pattern) =>
    (text.match(pattern) ?? []).filter((path) => !existsSync(join(ROOT, path)));
  const source =
    /(?<![\w/-])(?:shared|server|client|tests|tools|deploy)(?:\/[a-z_]\w*)+(?:\.\w+)?(?![\w/-])/g;
  assert.deepEqual(faults((page) => gone(read(page), source)), []);
  const code = filesIn("shared", "server", "client", "tests", "tools", "deploy", "examples")
    .filter((path) => !path.startsWith("tests/fixtures/"));
  assert.deepEqual(code.flatMap((path) => gone(read(path), /\bdocs\/[\w/-]+\.md/g)), []);
});
