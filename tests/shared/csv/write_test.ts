import assert from "node:assert/strict";
import * as fc from "fast-check";
import { csvField, csvRow, csvTable, spreadsheetText } from "../../../shared/csv/write.ts";
import { seeded } from "../../support/sample.ts";

/** The fields of one row, as RFC 4180 reads them. */
function fieldsOf(row) {
  const found = `,${row.slice(0, -1)}`.matchAll(/,(?:"((?:[^"]|"")*)"|([^,"\n]*))/gy);
  return [...found].map(([, quoted, bare]) => quoted?.replaceAll('""', '"') ?? bare);
}

Deno.test("csvField keeps numbers as numbers, and leaves missing ones empty", () => {
  assert.equal(
    csvRow([-5, -0.25, 1e-9, -0, true, null, undefined, NaN]),
    "-5,-0.25,1e-9,0,true,,,\n",
  );
  assert.equal(csvTable(["a"], [[1], [null]]), 'a\n1\n""\n');
});

Deno.test("csvField turns text that a spreadsheet would run into plain text", () => {
  for (const name of ["=1+1", "+1", "-5", "@SUM(A1)", "＝1", "\u200b=1"]) {
    assert.equal(csvField(name), `'${name}`);
  }
  assert.equal(csvField(" =1"), "' =1");
  assert.equal(csvField("\t=1"), `"'\t'=1"`);
  assert.equal(csvField("a;=1"), `"a;'=1"`);
  assert.equal(csvField("Anne-Marie"), "Anne-Marie");
  assert.equal(csvField('say "hi", é'), '"say ""hi"", é"');
});

Deno.test("csvRow keeps any text in its own field, and never starts one with a formula", async () => {
  const unit = fc.constantFrom(...'=+-@,;" \t\r\nab1');
  const property = fc.asyncProperty(fc.array(fc.string({ unit }), { minLength: 1 }), (texts) => {
    const fields = fieldsOf(csvRow(texts));
    assert.deepEqual(fields.map((field) => field.replaceAll("'", "")), texts);
    for (const field of fields) assert.doesNotMatch(field, /(^|;)\s*[=+\-@]/);
    return Promise.resolve();
  });
  await fc.assert(property, seeded(500));
});

Deno.test("spreadsheetText puts one byte-order mark in front", () => {
  const once = spreadsheetText("Zoë\n");
  assert.deepEqual([...new TextEncoder().encode(once).subarray(0, 4)], [0xef, 0xbb, 0xbf, 0x5a]);
  assert.equal(spreadsheetText(once), once);
});
