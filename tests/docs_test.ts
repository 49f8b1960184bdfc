import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { MODELS } from "../shared/models/registry.ts";
import { filesIn } from "../tools/files.ts";
import { MODELS_PAGE, withFreshTables } from "../tools/model_tables.ts";
import { ROOT } from "../tools/targets.ts";

Deno.test("docs/reference/models.md has a picture and fresh tables for every model", () => {
  const page = Deno.readTextFileSync(MODELS_PAGE);
  for (const { info: { id } } of MODELS) {
    assert.ok(page.includes(`tables of ${id} -->`) && page.includes(`(../images/${id}.jpg)`), id);
  }
  assert.ok(page === withFreshTables(page), 'The tables are stale: run "deno task docs".');
  const edited = page.replace("| `cohesion` | 0.2 |", "| `cohesion` | 0.3 |");
  assert.notEqual(edited, withFreshTables(edited));
});

Deno.test("every link and picture in the docs leads to a file", () => {
  let links = 0;
  for (const page of ["README.md", ...filesIn("docs").filter((path) => path.endsWith(".md"))]) {
    const text = Deno.readTextFileSync(join(ROOT, page));
    for (const [, target] of text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)) {
      assert.ok(existsSync(join(ROOT, dirname(page), target)), `${page} links to ${target}`);
      links++;
    }
  }
  assert.ok(links > 10);
});
