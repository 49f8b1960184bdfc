import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { hoik, hoikCommand, tempFolder } from "../../support/server.ts";
import { until } from "../../support/until.ts";

const TABLES = ["trajectories", "series", "events"];
const flagsFor = (stem) => TABLES.flatMap((name) => [`--${name}`, `${stem}-${name}.csv`]);
const WORLD = "--model confusion --set prey=30 --steps 600 --every 50 --measure speed".split(" ");

Deno.test("a sweep's raw data are its runs', on any threads and after an interruption", async () => {
  using temp = tempFolder();
  const cwd = temp.path;
  const read = (name) => Deno.readTextFileSync(`${cwd}/${name}`);
  const sweep = (out, threads) =>
    [
      ..."lab sweep --vary confusion=0,2 --seeds 8 --metric catches".split(" "),
      ...[...WORLD, "--out", out, "--threads", threads, ...flagsFor(`${cwd}/${out}/raw`)],
    ].map((word) => word === out ? `${cwd}/${out}` : word);
  const child = hoikCommand(sweep("cut", "1")).spawn();
  await until(() =>
    existsSync(`${cwd}/cut/journal.jsonl`) && /^\[/m.test(read("cut/journal.jsonl"))
  );
  child.kill("SIGKILL");
  await child.output();
  assert.deepEqual(readdirSync(`${cwd}/cut`).filter((name) => /^raw.*csv$/.test(name)), []);
  assert.match((await hoik(sweep("cut", "1"))).stdout, /16 runs, \d+ of them from stored/);
  assert.equal((await hoik(sweep("whole", "3"))).code, 0);
  const contents = (out) =>
    readdirSync(`${cwd}/${out}`).sort().map((n) => [n, read(`${out}/${n}`)]);
  assert.deepEqual(contents("cut"), contents("whole"));

  const one = ["run", ...WORLD, "--set", "confusion=2", "--seed", "3", ...flagsFor("one")];
  assert.equal((await hoik(one, { cwd })).code, 0);
  for (const name of TABLES) {
    const lines = read(`whole/raw-${name}.csv`).match(/(?<=^(setting,seed|2,3),).*\n/gm);
    assert.ok(lines.length > 1);
    assert.equal(lines.join(""), read(`one-${name}.csv`));
  }

  const { raw } = JSON.parse(read("whole/manifest.json"));
  assert.deepEqual(raw.map(({ table }) => table), TABLES);
  for (const { file, columns, units } of raw) {
    assert.deepEqual(columns, read(`whole/${file}`).split("\n")[0].split(","));
    assert.deepEqual(Object.keys(units), columns);
  }
  const [{ seconds, x, vx, size, id }, { catches, speed }, { neighbours, nearestNeighbour }] = raw
    .map(({ units }) => units);
  assert.deepEqual([seconds, x, vx, size, id], ["s", "px", "px/s", "px", ""]);
  assert.deepEqual([catches, speed, neighbours, nearestNeighbour], ["per step", "px/s", "", "px"]);
});

Deno.test("raw data that would overwrite a file or fill a disk are refused, with nothing written", async () => {
  using temp = tempFolder();
  Deno.writeTextFileSync(`${temp.path}/rows.csv`, "prey\n5\n");
  for (
    const [command, message] of [
      ["lab sweep --rows rows.csv --series ./rows.csv", /overwrite the file of --rows/],
      ["lab sweep --rows rows.csv --out out --events out/runs.csv", /sweep's own runs.csv/],
      ["run --series a.csv --events a.csv", /overwrite the file of --series/],
      ["run --steps 1000000000 --trajectories a.csv", /limit is 50 GB/],
    ]
  ) {
    const { code, stderr } = await hoik(command.split(" "), { cwd: temp.path });
    assert.deepEqual([code, readdirSync(temp.path)], [2, ["rows.csv"]], stderr);
    assert.match(stderr, message);
  }
});

Deno.test("run --state gives a predator the velocity of its trajectory", async () => {
  using temp = tempFolder();
  const args = "run --model confusion --set prey=5 --steps 1 --state --trajectories t.csv";
  const { stdout } = await hoik(args.split(" "), { cwd: temp.path });
  const [{ id, x, y, vx, vy }] = JSON.parse(stdout).predators;
  const text = Deno.readTextFileSync(`${temp.path}/t.csv`);
  assert.ok(text.includes(`predator,${[id, x, y, vx, vy]},`));
});
