import assert from "node:assert/strict";
import { codeOf, isCurrent, resultKey } from "../../../shared/lab/task_code.ts";
import { taskKey } from "../../../shared/lab/task_key.ts";
import { TASK_KINDS } from "../../../shared/lab/task_kinds.ts";
import { performTask } from "../../../shared/lab/tasks.ts";
import { MODELS } from "../../../shared/models/registry.ts";

Deno.test("every kind of task has its own code with each model", () => {
  for (const { name } of TASK_KINDS) {
    const code = MODELS.map(({ info }) => codeOf(name, { model: info.id }));
    assert.equal(new Set(code.filter(Boolean)).size, MODELS.length, name);
    assert.equal(codeOf(name, {}), code[0]);
    assert.ok(isCurrent(resultKey(name, {})));
  }
  assert.ok(!isCurrent(taskKey("run", {})) && !isCurrent(resultKey("a program's own", {})));
});

Deno.test("performTask refuses a task that is meant for other code", () => {
  const task = { kind: "run", input: { model: "fish", steps: 1 } };
  assert.equal(performTask({ ...task, code: codeOf("run", task.input) }).ok, true);
  assert.match(performTask({ ...task, code: "0123456789abcdef" }).error, /code has changed/);
});
