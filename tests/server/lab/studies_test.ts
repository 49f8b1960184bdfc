import assert from "node:assert/strict";
import { ResultsFolder } from "../../../server/lab/folder.ts";
import { runInFolder } from "../../../server/lab/run_in_folder.ts";
import { STUDIES } from "../../../shared/lab/studies/registry.ts";
import { TASK_KINDS } from "../../../shared/lab/task_kinds.ts";
import { performTask } from "../../../shared/lab/tasks.ts";
import { tempFolder } from "../../support/server.ts";

const executor = { capacity: 1, perform: (task) => Promise.resolve(performTask(task)) };

Deno.test("no two studies, and no two kinds of task, share a name", () => {
  assert.equal(new Set(STUDIES.map(({ id }) => id)).size, STUDIES.length);
  assert.equal(new Set(TASK_KINDS.map(({ name }) => name)).size, TASK_KINDS.length);
});

for (const study of STUDIES) {
  Deno.test(`the study ${study.id} runs at its tiny size through to its report`, async () => {
    using temp = tempFolder();
    const job = study.job("tiny");
    using folder = new ResultsFolder(temp.path, job);
    const order = { command: "", size: "tiny" };
    const { findings, failures, progress } = await runInFolder(job, folder, executor, order);
    assert.deepEqual(failures, []);
    assert.equal(progress.done, job.tasks);
    assert.ok(findings.claims.length > 0 && findings.tables.some(({ rows }) => rows.length > 0));
    const report = Deno.readTextFileSync(`${temp.path}/report.html`);
    assert.match(report, /<svg/);
    assert.equal(/.{0,40}\b(undefined|NaN)\b.{0,40}/.exec(report)?.[0], undefined);
  });
}
