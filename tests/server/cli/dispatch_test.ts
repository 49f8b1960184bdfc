import assert from "node:assert/strict";
import { dispatch } from "../../../server/cli/dispatch.ts";
import { run } from "../../../shared/lab/run.ts";
import { findModel } from "../../../shared/models/registry.ts";
import { hoik, hoikCommand } from "../../support/server.ts";

async function output(line) {
  const { code, stdout, stderr } = await hoik(line.split(" ").filter(Boolean));
  assert.deepEqual([code, stderr], [0, ""], line);
  return stdout;
}

Deno.test("every command has help, with an example", async () => {
  const overview = await output("");
  const names = [.../Commands:\n(.*?)\n\n/s.exec(overview)[1].matchAll(/^ {2}(\w+)/gm)].map((
    match,
  ) => match[1]);
  assert.ok(["serve", "run", "models"].every((name) => names.includes(name)));
  for (const name of names) {
    assert.match(await output(`${name} --help`), new RegExp(`Examples:\n {2}hoik ${name}`));
  }
  assert.equal(await output("--help"), overview);
  assert.equal(await output("help run"), await output("run --steps x -h"));
  assert.match(await output("--version"), /^\d+\.\d+\.\d+\n$/);
});

Deno.test("a wrong call exits with 2, and one line that says what is right", async () => {
  const calls = {
    "serv": /Did you mean "serve"/,
    "run --step 5": /Did you mean "--steps"/,
    "run --model hoick": /Did you mean "hoik"/,
    "models hoick": /Did you mean "hoik"/,
    "run --preset cycle": /Did you mean "cycles"/,
    "run --set cohesoin=1": /Did you mean "cohesion"/,
    "run --set update=synchronus": /Did you mean "synchronous"/,
    "run --set prey=-5": /whole number from 0 to 1000000/,
    "run --set prey=1000001": /whole number from 0 to 1000000/,
    "run --set cohesion=": /number from 0 to 5/,
    "run --set prey": /NAME=VALUE/,
    "run --seed -1": /from 0 to 4294967295/,
    "run --seed --json": /--seed needs a value/,
    "run --json=yes": /takes no value/,
    "run --steps 5 --burn-in 6": /at most 5/,
    "run extra": /Unexpected "extra"/,
    "serve --port 65536": /from 0 to 65535/,
    "serve --port 0 --allow-origin friend.test": /expected http/,
    "serve --port 0 --set prey=50000": /too dense/,
    "serve --port 0 --set prey=1000000": /limit is 500000/,
  };
  for (const [line, words] of Object.entries(calls)) {
    await assert.rejects(dispatch(line.split(" ")), { name: "InputError", message: words }, line);
  }
  assert.deepEqual(await hoik(["serv"]), {
    code: 2,
    stdout: "",
    stderr: 'Unknown command "serv". Did you mean "serve"?\n',
  });
});

Deno.test("run prints the library's result, as text, as JSON and with the state", async () => {
  const line = "run --model hoik --seed 7 --steps 50 --burn-in 10 --set prey=9 --set pursuit=1";
  const { simulation, ...expected } = run({
    seed: 7,
    steps: 50,
    burnIn: 10,
    params: { prey: 9, pursuit: 1 },
  });
  assert.deepEqual(Object.keys(expected), ["model", "seed", "steps", "hash", "metrics"]);
  assert.deepEqual(JSON.parse(await output(`${line} --json`)), expected);
  assert.match(await output(line), new RegExp(`hash ${expected.hash}.*polarization`, "s"));
  const { prey, predators } = JSON.parse(await output(`${line} --json --state`));
  assert.deepEqual([prey.length, prey[8]], [9, [simulation.prey.x[8], simulation.prey.y[8]]]);
  assert.deepEqual([predators[0].id, predators[0].x], [1, simulation.predators.x[0]]);
});

Deno.test("models lists every parameter", async () => {
  const { info } = findModel("hoik");
  const text = await output("models");
  for (const name in info.params) assert.match(text, new RegExp(`^  ${name} `, "m"));
  assert.deepEqual(JSON.parse(await output("models hoik --json")), [info]);
});

Deno.test("long output comes whole, and a reader who leaves early is no failure", async () => {
  const line = "run --steps 0 --state --set prey=20000";
  assert.equal(JSON.parse(await output(line)).prey.length, 20_000);
  const child = hoikCommand(line.split(" "), { stderr: "null" }).spawn();
  await child.stdout.cancel();
  assert.equal((await child.status).code, 0);
});
