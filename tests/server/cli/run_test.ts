import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { checkFinite } from "../../../server/cli/run.ts";
import { run } from "../../../shared/lab/run.ts";
import { call, localServer } from "../../support/local_server.ts";
import { hoik, tempFolder } from "../../support/server.ts";

const FIXTURE = new URL("../../fixtures/scenario_1_state.json", import.meta.url);

/** The released scenario, with every value of one column of its state replaced. */
function corrupted(name, value) {
  const scenario = JSON.parse(Deno.readTextFileSync(FIXTURE));
  const count = Buffer.from(scenario.state[name].slice(4), "base64").length / 8;
  const bytes = Buffer.from(new Float64Array(count).fill(value).buffer);
  scenario.state[name] = `f64:${bytes.toString("base64")}`;
  return scenario;
}

Deno.test("run, a sweep and the server each refuse a corrupt state, and name the column", async () => {
  using folder = tempFolder();
  await using server = await localServer({ params: { prey: 5 } });
  const file = join(folder.path, "scenario.json");
  const sweep = ["lab", "sweep", "--vary", "cohesion=1,2", "--out", join(folder.path, "out")];
  for (
    const [name, value, command] of [["nextPieceId", 7.001, sweep], ["predators.size", NaN, [
      "run",
    ]]]
  ) {
    const scenario = corrupted(name, value);
    const words = `"${name}" holds ${value}`;
    Deno.writeTextFileSync(file, JSON.stringify(scenario));
    const { code, stdout, stderr } = await hoik([...command, "--scenario", file]);
    assert.deepEqual([code, stdout, stderr.includes(words)], [2, "", true], stderr);
    const { status, body } = await call(server, "POST", "api/arenas", { scenario });
    assert.deepEqual([status, body.reason, body.message.includes(words)], [
      400,
      "invalid_state",
      true,
    ]);
  }
});

Deno.test("a run that ends with a number that is not finite fails", () => {
  const result = run({ steps: 2, params: { prey: 5 } });
  checkFinite({ ...result, metrics: { spacing: null } });
  assert.throws(() => checkFinite({ ...result, metrics: { spacing: NaN } }), /"spacing"/);
  result.simulation.prey.vy[0] = Infinity;
  assert.throws(() => checkFinite(result), /"prey.vy"/);
});
