/** The built `hoik` on model files: `check`, `models`, `run`, the lab and `replay`. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { parseHTML } from "linkedom";
import { run } from "../../../shared/mod.ts";
import { writeRecording } from "../../../shared/recording/writer.ts";
import { AWKWARD, edited, EDITS, MARKUP, playEdits, SMALL } from "../../support/model_files.ts";
import { LABEL, sampleRecording } from "../../support/recordings.ts";
import { hoik, tempFolder } from "../../support/server.ts";

/** A folder with some files, in which commands run. */
function folderWith(files) {
  const folder = tempFolder();
  const write = (name, content) =>
    Deno.writeFileSync(`${folder.path}/${name}`, Buffer.from(content));
  for (const [name, content] of Object.entries(files)) write(name, content);
  const attempt = (line) => hoik(line.split(" "), { cwd: folder.path });
  async function succeed(line) {
    const { code, stdout, stderr } = await attempt(line);
    assert.equal(code, 0, stderr);
    return stdout;
  }
  const read = (name) => Deno.readTextFileSync(`${folder.path}/${name}`);
  return { ...folder, write, read, attempt, succeed };
}

Deno.test("check passes a sound file, and gives an error's place to every command", async () => {
  using here = folderWith({
    "a.flock": SMALL,
    "b.flock": edited(SMALL, "near.count", "near.cont"),
  });
  assert.match(await here.succeed("check a.flock"), /^a\.flock: no errors\. Small, in 2-D/);
  for (const command of ["check", "run --model", "serve --port 0 --model", "lab sweep --model"]) {
    const { code, stderr } = await here.attempt(`${command} b.flock`);
    assert.equal(code, 2, command);
    assert.match(stderr, /^b\.flock:6:18: .*"count"/, command);
  }
  assert.match((await here.attempt("check none.flock")).stderr, /none\.flock/);
});

Deno.test("run gives the library's hash and the text, however the file was saved", async () => {
  const windows = `\uFEFF${AWKWARD.replaceAll("\n", "\r\n")}`;
  using here = folderWith({ "a.flock": windows, "b.flock": Buffer.from(windows, "utf16le") });
  const { hash } = run({ source: AWKWARD, preset: "빠른", params: { größe: 20 }, steps: 50 });
  assert.notEqual(hash, run({ source: AWKWARD, preset: "빠른", steps: 50 }).hash);
  for (const name of ["a", "b"]) {
    const line = `run --model ${name}.flock --preset 빠른 --set größe=20 --steps 50 --json`;
    const result = JSON.parse(await here.succeed(line));
    assert.deepEqual([result.model, result.source, result.hash], ["file", AWKWARD, hash]);
  }
  const described = await here.succeed("models a.flock");
  assert.match(described, /größe +40 +10 to 80/);
  assert.doesNotMatch(described, /Credit/);
});

Deno.test("a lab folder holds the text, and an edited file reuses none of its runs", async () => {
  using here = folderWith({ "a.flock": AWKWARD });
  const sweep = "lab sweep --model a.flock --vary größe=20,40 --seeds 2 --steps 30 --threads 1";
  await here.succeed(`${sweep} --out first`);
  assert.equal(here.read("first/model.flock"), AWKWARD);
  assert.match(here.read("first/manifest.json"), /"rules": "\w+"/);
  const [head, row] = here.read("first/runs.csv").split(/\r?\n/);
  assert.equal(head, "setting,seed,größe,polarization,ενέργεια,catches,hash");
  assert.ok(row.endsWith(run({ source: AWKWARD, params: { größe: 20 }, steps: 30 }).hash));
  const { document } = parseHTML(here.read("first/report.html"));
  assert.equal(document.querySelector("img"), null);
  assert.ok(document.querySelector("h1").textContent.includes(MARKUP));
  assert.ok([...document.querySelectorAll("pre")].some((pre) => pre.textContent === AWKWARD));

  assert.match(await here.succeed(`${sweep} --out same --reuse first`), /: 4 runs, .*4/);
  here.write("a.flock", `// A note.\n${AWKWARD}`);
  assert.match(await here.succeed(`${sweep} --out edited --reuse first`), /: 4 runs\.\n/);
  const again = await here.attempt(`${sweep} --out first`);
  assert.equal(again.code, 2);
  assert.match(again.stderr, /different job: rules/);
  assert.equal(here.read("first/model.flock"), AWKWARD);
});

Deno.test("an evolution's best.json runs where the file is not", async () => {
  using here = folderWith({ "a.flock": AWKWARD });
  await here.succeed(
    "lab evolve --model a.flock --gene 速度 --metric ενέργεια --population 4 --generations 1 " +
      "--steps 20 --threads 1 --out out",
  );
  assert.equal(here.read("out/model.flock"), AWKWARD);
  Deno.removeSync(`${here.path}/a.flock`);
  const result = JSON.parse(await here.succeed("run --scenario out/best.json --steps 20 --json"));
  assert.equal(result.source, AWKWARD);
  const { params } = JSON.parse(here.read("out/best.json"));
  assert.ok(here.read("out/individuals.csv").includes(`,${params.速度},`));
});

Deno.test("replay verifies an edited recording, and prints its text at any tick", async () => {
  const { history, hashes } = playEdits([EDITS.kinds, AWKWARD], { gap: 10 });
  using here = folderWith({
    "a.hoik": writeRecording(history, LABEL),
    "b.hoik": sampleRecording({ ticks: 5 }),
  });
  assert.ok((await here.succeed("replay verify a.hoik")).includes(hashes.at(-1)));
  assert.equal(await here.succeed("replay model a.hoik"), AWKWARD);
  assert.equal(await here.succeed("replay model a.hoik --tick 15"), EDITS.kinds);
  const { source, edits } = JSON.parse(await here.succeed("replay info a.hoik --json"));
  assert.deepEqual([source, edits], [SMALL, 2]);
  assert.match((await here.attempt("replay model b.hoik")).stderr, /built-in model "hoik"/);
});
