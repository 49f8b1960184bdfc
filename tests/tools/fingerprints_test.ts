import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { KIND_CODE, MODEL_CODE } from "../../shared/lab/fingerprints.gen.ts";
import { fingerprintsModule } from "../../tools/fingerprints.ts";
import { RESOLVING, ROOT } from "../../tools/targets.ts";

Deno.test("an edit changes the fingerprints of the code that it reaches, and no other", async () => {
  // Inside the project, where its packages are found.
  const root = Deno.makeTempDirSync({ dir: join(ROOT, "dist") });
  using _ = { [Symbol.dispose]: () => Deno.removeSync(root, { recursive: true }) };
  cpSync(join(ROOT, "shared"), join(root, "shared"), { recursive: true });
  let before = new Map([...MODEL_CODE, ...KIND_CODE]);
  async function changedBy(...edits) {
    for (const [file, from, to] of edits) {
      const path = join(root, "shared", file);
      const text = Deno.readTextFileSync(path);
      assert.notEqual(text.replace(from, to), text, file);
      Deno.writeTextFileSync(path, text.replace(from, to));
    }
    const source = await fingerprintsModule(root, RESOLVING);
    const now = [...source.matchAll(/\["([^"]+)","(\w+)"\]/g)].map((match) => match.slice(1));
    const changed = now.filter(([name, code]) => before.get(name) !== code).map(([name]) => name);
    before = new Map(now);
    return changed;
  }
  const statement = (file) => [file, /$/, "Math.edited = true;\n"];

  assert.deepEqual(
    await changedBy(
      statement("models/fish/steering.ts"),
      ["models/vicsek/kernel/code.gen.ts", '"shared":"', '"shared":"A'],
      ["models/couzin/steering.ts", /^/, "// A remark.\n\ntype Unused = number;\n"],
      statement("lab/studies/escape/main/claims.ts"),
      statement("lab/sweep/findings.ts"),
    ),
    ["fish", "vicsek"],
  );
  assert.deepEqual(
    await changedBy(statement("models/hoik/hunt.ts"), statement("lab/evolve/fitness.ts")),
    ["hoik", "evolve/fitness", "hoik/contacts", "hoik/census"],
  );
  const all = await changedBy(statement("engine/random.ts"));
  assert.deepEqual([...MODEL_CODE.keys()].filter((id) => !all.includes(id)), []);
});
