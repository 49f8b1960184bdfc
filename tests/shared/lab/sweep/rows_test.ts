import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readRows } from "../../../../shared/lab/sweep/rows.ts";

Deno.test("readRows reads a file alike however it was saved", () => {
  for (
    const file of [
      "prey,pursuit\n20,0.5\n30,1.125",
      "\uFEFFMy study, on prey;;\r\n\r\nPrey; PURSUIT ;\r\n20;0,5;\r\n;;\r\n30;1,125;\r\n",
      'sep=,\r"prey","pursuit"\r"20","0,5"\r"30","1,125"',
      "# prey,pursuit\n2.000e+01,5.000e-01\n3.000e+01,1.125e+00\n",
      '"Prey\r\n(count)",pursuit (-),,\r\n20, "0.5",,\r\n30,1.125,,\r\n',
      ",prey,pursuit\n0,20.0,0.5\n1,30.0,1.125\n",
      Buffer.from("\uFEFFprey\tpursuit\n20\t0.5\n30\t1.125\n", "utf16le"),
    ]
  ) {
    const expected = [{ prey: 20, pursuit: 0.5 }, { prey: 30, pursuit: 1.125 }];
    assert.deepEqual(readRows(file).map(({ params }) => params), expected);
  }
  assert.deepEqual(readRows("Notes;seed;pursuit\n\n=calm;7;0,5"), [
    { line: 3, params: { pursuit: 0.5 }, seed: 7, label: "=calm" },
  ]);
  assert.deepEqual(readRows("pursuit\n0,5")[0].params, { pursuit: 0.5 });
});

Deno.test("readRows tells thousands from decimals by the file's other numbers, or the range", () => {
  for (
    const [file, values, model] of [
      ['prey,pursuit\n"1,000",0.5', [1000, 0.5]],
      ["prey;pursuit\n1.000;0,5", [1000, 0.5]],
      ["prey;pursuit\n1\u202f000;0,5", [1000, 0.5]],
      ["prey,pursuit\n20.000,0.500", [20, 0.5]],
      ["prey;width\n2.000;1.400,50", [2000, 1400.5]],
      ['prey,width\n"1,000,000","12,500"', [1e6, 12500]],
      ["width;pursuit;prey\n1.400;1,125;1.250", [1400, 1.125, 1250]],
      ["preyPerception,prey\n1.500,3", [1.5, 3], "escape"],
      ["Width [PX];birthChance\n500 px;0,7 %", [500, 0.007]],
      ["load (%),pressure\n25,40%", [25, 40], "yard"],
    ]
  ) assert.deepEqual(Object.values(readRows(file, model)[0].params), values, file);
  assert.throws(() => readRows("preyPerception;prey\n1.500;3", "escape"), /could be 1500 or 1.5/);
});

Deno.test("readRows keeps the names or numbers of rows as labels", () => {
  for (const heading of ["", "#", "Run", "No."]) {
    assert.equal(readRows(`${heading},prey\nbold,1`)[0].label, "bold");
  }
});

Deno.test("readRows names the line, the value and the fix", () => {
  for (
    const [file, message] of [
      [" \n", /empty/],
      ["prey\n", /no rows/],
      ["pray\n1", /No line names.*Did you mean "prey"/],
      ["Title\nprey,persuit\n1,1", /^Line 2: .*Did you mean "pursuit"/],
      ["prey,Prey\n1,1", /two columns/],
      ["prey,pursuit\n\n20,0,5", /^Line 3: "5" is under no heading.*with a point/],
      ['label,prey\n"a\nb",1\nc,', /^Line 4: "prey" has no value/],
      ["prey;pursuit\n1.000;1", /^Line 2: "1.000" could be 1000 or 1/],
      ["prey;pursuit;cohesion\n1.000;0,5;0.5", /could be 1000 or 1/],
      ["width (m)\n50", /^Line 1: "width" is in px, but its heading says "m"/],
      ["pursuit (%)\n3", /"pursuit" has no unit/],
      ["width\n50%", /"50%": expected a number/],
      [Buffer.from("label;prey\nkühn;20", "latin1"), /^Line 2: .*Save the file as "CSV UTF-8"/],
      ["label,prey\na,1\nTotal,1", /^Line 3: "Total" looks like a row of sums/],
      ["prey\nmany", /^Line 2: .*"many": expected a whole number/],
      ['prey\n1\n"2\n3', /^Line 3: a quote/],
    ]
  ) assert.throws(() => readRows(file), { name: "InputError", message });
});

Deno.test("readRows reads the tables of NumPy, pandas, R and BehaviorSpace", () => {
  const netLogo =
    '"BehaviorSpace results (NetLogo 6.4.0)"\n"prey.nlogo"\n"min-pxcor","max-pxcor"\n' +
    '"-9","9"\n"[run number]","prey","pursuit","[step]","count prey"\n';
  for (
    const [file, labels] of [
      ["prey pursuit\n2.00000000e+01 5.00000000e-01\n3.00000000e+01 1.12500000e+00\n"],
      ["# On prey and more\n# prey pursuit\n20 0.5\n# a remark\n\n30 1.125\n"],
      ["```csv\nprey,pursuit\n20,0.5\n30,1.125\n```\n"],
      ["# prey,pursuit\n2.0e+01 5.0e-01\n3.0e+01 1.125e+00\n"],
      ["  prey (count)   pursuit\n    20 \t 0,5\n    30     1,125  \n"],
      ["   prey  pursuit\n0    20    0.500\n1    30    1.125\n"],
      ['"prey" "pursuit"\n"1" 20 0.5\n"2" 30 1.125\n'],
      ['"prey"\t"pursuit"\n"so bold"\t20\t0.5\n"shy"\t30\t1.125\n', ["so bold", "shy"]],
      ['label prey pursuit\n"so bold" 20 0.5\nshy 30 1.125\n', ["so bold", "shy"]],
      ["Unnamed: 0,prey,pursuit\n4,20,0.5\n7,30,1.125\n", ["4", "7"]],
      [",Unnamed: 0.1,index,prey,pursuit\n0,0,4,20,0.5\n1,1,7,30,1.125\n", ["0, 4", "1, 7"]],
      ['"X","prey","pursuit"\n1,20,0.5\n2,30,1.125\n', ["1", "2"]],
      [`${netLogo}"1","20","0.5","0","20"\n"2","30","1.125","0",""\n"1","20","0.5","1","19"\n`, [
        "1",
        "2",
      ]],
    ]
  ) {
    const rows = readRows(file);
    const expected = [{ prey: 20, pursuit: 0.5 }, { prey: 30, pursuit: 1.125 }];
    assert.deepEqual(rows.map(({ params }) => params), expected, file);
    assert.deepEqual(rows.map(({ label }) => label), labels ?? [undefined, undefined], file);
  }
  for (
    const [file, message] of [
      ["prey pursuit\n20 0.5 0.7\n30 0.5 0.7", /^Line 2: "0.7" is under no heading/],
      ["prey pursuit\n20 0.5\n30", /^Line 3: "pursuit" has no value/],
      ["prey persuit\n20 0.5", /Did you mean "pursuit"/],
      ["prey,[step],pursuit\n20,9,1", /"pursuit" comes after "\[step\]"/],
      ["prey,[mine]\n20,1", /Unknown parameter "\[mine\]"/],
    ]
  ) assert.throws(() => readRows(file), { message });
});

Deno.test("readRows rounds a sampler's fractions for a whole number, only if asked to", () => {
  const file = "prey,pursuit\n40.37,0.25\n19.812,0.5\n";
  assert.throws(() => readRows(file), /^InputError: Line 2: .*40\.37.*--round/);
  assert.deepEqual(readRows(file, "hoik", { round: true }).map(({ params }) => params), [
    { prey: 40, pursuit: 0.25 },
    { prey: 20, pursuit: 0.5 },
  ]);
  assert.throws(() => readRows("prey;pursuit\n19.812;1", "hoik", { round: true }), /could be/);
  assert.throws(() => readRows("prey,seed\n5,1.5", "hoik", { round: true }), /"seed"/);
});
