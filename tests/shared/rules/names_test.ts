import assert from "node:assert/strict";
import * as fc from "fast-check";
import { cleanName, generatedName } from "../../../shared/rules/names.ts";
import { seeded } from "../../support/sample.ts";

Deno.test("cleanName leaves names in any script as they are", () => {
  const names = [
    "Zoë O'Neil",
    "李小龙",
    "محمد",
    "دانش\u200cآموز",
    "דָּוִד",
    "श्रीकृष्ण",
    "น้ำผึ้ง",
    "Nguyễn",
  ];
  for (const name of [...names, "ကျော့်", "လျှော့", "བསྒྲུབས", "👩‍👩‍👧‍👦", "🏴󠁧󠁢󠁷󠁬󠁳󠁿", "<b>&amp;</b>"]) {
    assert.equal(cleanName(name), name.normalize("NFC"));
  }
});

Deno.test("cleanName takes out controls, reordering marks and spare spaces", () => {
  assert.equal(cleanName("  A\u0000d\u202ea\n\t Love\ud800lace "), "Ada Lovelace");
  for (const blank of ["", " \n", "\u200b\u200d", "\u3164", "\u2800", "\u0301"]) {
    assert.equal(cleanName(blank), "");
  }
});

Deno.test("cleanName cuts a tall stack of marks, even one with joiners in it", () => {
  for (const mark of ["\u0301", "\u0301\u200d"]) {
    assert.equal(cleanName(`x${mark.repeat(20)}y`), `x${mark.repeat(4)}y`);
  }
});

Deno.test("cleanName cuts between characters, at 24 of them or 128 bytes", async () => {
  assert.equal(cleanName("龙".repeat(30)), "龙".repeat(24));
  assert.equal(cleanName("👩‍👩‍👧‍👦".repeat(30)), "👩‍👩‍👧‍👦".repeat(5));
  await fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 200, size: "max" }), (typed) => {
      const name = cleanName(typed);
      assert.ok(name.isWellFormed() && new TextEncoder().encode(name).length <= 128);
      assert.equal(cleanName(name), name);
    }),
    seeded(500),
  );
});

Deno.test("generatedName gives a full arena's players different, clean names", () => {
  const names = Array.from({ length: 250 }, (_, id) => generatedName(2 ** 32 + id));
  assert.equal(new Set(names.map(cleanName)).size, 250);
  assert.deepEqual(names.map(cleanName), names);
});
