import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { ResultsFolder } from "../../../server/lab/folder.ts";
import { runInFolder } from "../../../server/lab/run_in_folder.ts";
import { TaskPool } from "../../../shared/lab/pool.ts";
import { readVary, sweepJob } from "../../../shared/lab/sweep/mod.ts";
import { performTask } from "../../../shared/lab/tasks.ts";
import { tempFolder } from "../../support/server.ts";

const FIXTURE = new URL("../../fixtures/lab/sweep_v1", import.meta.url);
const sweep = (seeds = 2) =>
  sweepJob({ vary: [readVary("prey=4,8")], seeds, steps: 20, metrics: ["spacing"] });
const read = ({ path }, name) => Deno.readTextFileSync(`${path}/${name}`);
const contents = (folder) => readdirSync(folder.path).sort().map((n) => [n, read(folder, n)]);

/** Resolves to how many tasks were done. */
async function countTasks(job, { path }, reuse = []) {
  let count = 0;
  const perform = (task) => (count++, Promise.resolve(performTask(task)));
  using folder = new ResultsFolder(path, job, reuse);
  await runInFolder(job, folder, { capacity: 1, perform }, { command: "" });
  return count;
}

const notesOn = (job, { path }, reuse) => {
  using folder = new ResultsFolder(path, job, reuse);
  return folder.notes.join("\n");
};

Deno.test("a folder with a torn line resumes, and lends its runs", async () => {
  using torn = tempFolder(), fresh = tempFolder(), larger = tempFolder();
  assert.equal(await countTasks(sweep(), fresh), 4);
  const lines = read(fresh, "journal.jsonl").split("\n");
  Deno.writeTextFileSync(`${torn.path}/journal.jsonl`, lines.slice(0, 4).join("\n").slice(0, -9));
  assert.equal(await countTasks(sweep(), torn), 2);
  assert.equal(await countTasks(sweep(), torn), 0);
  assert.deepEqual(contents(torn), contents(fresh));
  assert.equal(notesOn(sweep(3), larger, [torn.path]), "");
  assert.equal(await countTasks(sweep(3), larger, [torn.path]), 2);
  assert.equal(await countTasks(sweep(3), larger), 0);
});

for (const [version, runs] of [[1, 2], [2, 4], [3, 4]]) {
  Deno.test(`a version ${version} folder of other code is kept whole, and done again`, async () => {
    using old = tempFolder(), fresh = tempFolder(), borrower = tempFolder();
    const path = fileURLToPath(new URL(`../../fixtures/lab/sweep_v${version}`, import.meta.url));
    cpSync(path, old.path, { recursive: true });
    assert.match(notesOn(sweep(), borrower, [old.path]), /other code.*not reused/);
    assert.equal(await countTasks(sweep(), borrower, [old.path]), 4);
    assert.deepEqual(contents(old), contents({ path }));

    const note = new RegExp(`has ${runs} runs from other code.*computed again.*superseded-1`);
    assert.match(notesOn(sweep(), old), note);
    assert.deepEqual(readdirSync(old.path).sort(), [".lock", "journal.jsonl", "superseded-1"]);
    assert.equal(await countTasks(sweep(), old), 4);
    assert.equal(notesOn(sweep(), old), "");
    assert.deepEqual(contents({ path: `${old.path}/superseded-1` }), contents({ path }));
    Deno.removeSync(`${old.path}/superseded-1`, { recursive: true });
    await countTasks(sweep(), fresh);
    assert.deepEqual(contents(old), contents(fresh));
  });
}

Deno.test("only the runs of changed code are done again, and no earlier data are lost", async () => {
  using temp = tempFolder();
  await countTasks(sweep(), temp);
  const edit = (name, from, to) =>
    Deno.writeTextFileSync(`${temp.path}/${name}`, read(temp, name).replace(from, to));
  edit("journal.jsonl", /-\w{16}"/, '-0123456789abcdef"');
  assert.equal(await countTasks(sweep(), temp), 1);
  edit("manifest.json", /"code": \[/, '$& "0123456789abcdef",');
  edit("runs.csv", /$/, "as it was");
  Deno.removeSync(`${temp.path}/journal.jsonl`);
  assert.equal(await countTasks(sweep(), temp), 4);
  assert.match(read(temp, "superseded-2/runs.csv"), /as it was$/);
});

Deno.test("a finished folder mends itself wherever its journal is cut", async () => {
  using temp = tempFolder();
  await countTasks(sweep(1), temp);
  const [whole, journal] = [contents(temp), read(temp, "journal.jsonl")];
  const claims = journal.indexOf('{"file"');
  for (const [length, lost] of [[0, 2], [30, 2], [claims - 9, 1], [claims + 9, 0]]) {
    Deno.truncateSync(`${temp.path}/journal.jsonl`, length);
    assert.equal(await countTasks(sweep(1), temp), lost);
    assert.deepEqual(contents(temp), whole);
  }
  Deno.removeSync(`${temp.path}/journal.jsonl`);
  assert.throws(() => new ResultsFolder(temp.path, sweep(2)), /was not written by this job/);
});

Deno.test("ResultsFolder refuses, and leaves as it is, a folder that is not free", () => {
  const journal = Deno.readTextFileSync(new URL(`${FIXTURE}/journal.jsonl`));
  for (
    const [name, text, message] of [
      ["journal.jsonl", journal.replace('"seeds":2', '"seeds":9'), /seeds is 9 there and 2 here/],
      ["journal.jsonl", journal.replace('"version":1', '"version":3'), /format version 3/],
      ["journal.jsonl", "Dear diary", /not a journal/],
      ["runs.csv", "mine", /runs.csv was not written by this job/],
    ]
  ) {
    using temp = tempFolder();
    Deno.writeTextFileSync(`${temp.path}/${name}`, text);
    assert.throws(() => new ResultsFolder(temp.path, sweep()), { name: "InputError", message });
    assert.deepEqual(contents(temp), [[name, text]]);
  }
  using temp = tempFolder();
  Deno.writeTextFileSync(`${temp.path}/my_rows.csv`, "prey");
  using _ = new ResultsFolder(temp.path, sweep());
  assert.throws(() => new ResultsFolder(temp.path, sweep()), /A job is running/);
});

Deno.test("a thread that dies fails only its own run, which is tried again later", async () => {
  using temp = tempFolder();
  {
    const script = new URL("../../support/dying_lab_worker.ts", import.meta.url);
    using pool = new TaskPool(1, () => new Worker(script, { type: "module" }));
    using folder = new ResultsFolder(temp.path, sweep(3));
    await runInFolder(sweep(3), folder, pool, { command: "" });
  }
  assert.deepEqual(read(temp, "runs.csv").match(/h\d$/gm), ["h1", "h3", "h1", "h3"]);
  const { failed } = JSON.parse(read(temp, "manifest.json"));
  assert.deepEqual(failed.map(({ input }) => [input.params.prey, input.seed]), [[4, 2], [8, 2]]);
  assert.match(read(temp, "report.html"), /Its thread died.*out of luck/);
  assert.equal(await countTasks(sweep(3), temp), 2);
});
