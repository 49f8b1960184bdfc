/** Builds, then runs the tests, or those whose paths contain one of the arguments. */
import { provideChromium } from "./chromium.ts";
import { filesIn } from "./files.ts";
import { build } from "./launch.ts";
import { findProgram, succeeds } from "./programs.ts";
import { provideServer } from "./servers.ts";
import { ROOT } from "./targets.ts";

/** Left to the full run unless they are named, which keeps the default one under ten minutes. */
const SLOW = [
  "tests/e2e/access_test.ts",
  "tests/e2e/broadcast_test.ts",
  "tests/e2e/cup_test.ts",
  "tests/e2e/depth_test.ts",
  "tests/e2e/editor_arenas_test.ts",
  "tests/e2e/editor_test.ts",
  "tests/e2e/getting_started_test.ts",
  "tests/e2e/host_warnings_test.ts",
  "tests/e2e/hosting_test.ts",
  "tests/e2e/lab_store_test.ts",
  "tests/e2e/lesson_editor_test.ts",
  "tests/e2e/lesson_test.ts",
  "tests/e2e/measures_test.ts",
  "tests/e2e/models_test.ts",
  "tests/e2e/moderation_test.ts",
  "tests/e2e/solo_test.ts",
  "tests/e2e/stadium_test.ts",
  "tests/e2e/steering_test.ts",
  "tests/e2e/survive_test.ts",
  "tests/e2e/tracks_test.ts",
  "tests/e2e/trouble_test.ts",
  "tests/e2e/viewing_test.ts",
  "tests/package/hang_up_test.ts",
  "tests/package/install_test.ts",
  "tests/package/tasks_test.ts",
  "tests/server/arenas/cup_test.ts",
  "tests/server/arenas/model_file_test.ts",
  "tests/server/arenas/sharing_test.ts",
  "tests/server/cli/browser_launcher_test.ts",
  "tests/server/cli/lab_fit_test.ts",
  "tests/server/cli/model_file_test.ts",
  "tests/server/cluster/cup_test.ts",
  "tests/server/cluster/loading_test.ts",
  "tests/server/cluster/model_file_test.ts",
  "tests/server/cluster/node_loss_test.ts",
  "tests/server/load/load_test.ts",
  "tests/server/threads/worker_pool_test.ts",
  "tests/shared/arena/full_stadium_test.ts",
  "tests/shared/lab/fit/known_tracks_test.ts",
  "tests/tools/balance_test.ts",
];

/** The servers that tests start, each with the starts of those tests' paths. */
const SERVERS = [
  {
    name: "nats-server",
    variable: "HOIK_NATS_SERVER",
    tests: ["tests/server/cluster/", "tests/e2e/relay", "tests/package/hang_up"],
  },
  { name: "nginx", variable: "HOIK_NGINX", tests: ["tests/deploy/nginx"] },
  { name: "caddy", variable: "HOIK_CADDY", tests: ["tests/deploy/caddy"] },
];

const words = Deno.args.map((word) => word.replaceAll("\\", "/").replace(/^\.\//, ""));
const all = filesIn("tests").filter((path) => path.endsWith("_test.ts"));
const unmatched = words.find((word) => !all.some((path) => path.includes(word)));
if (unmatched !== undefined) {
  console.error(`No test file has "${unmatched}" in its path.`);
  Deno.exit(2);
}
let files = all.filter((path) => words.length === 0 || words.some((word) => path.includes(word)));

const sampled = words.length === 0 && Deno.env.get("HOIK_FULL") !== "1";
if (sampled) files = files.filter((path) => !SLOW.includes(path));

// Many tests wait on other processes, so more of them run at once than there are cores.
const env: Record<string, string> = {
  DENO_JOBS: Deno.env.get("DENO_JOBS") ?? String(navigator.hardwareConcurrency + 2),
};
const skips: { files: string[]; why: string }[] = [];

/** Leaves out the tests whose paths start so, if `prepare` returns a reason to. */
async function needs(starts: string[], prepare: () => Promise<string | void> | string | void) {
  const inside = files.filter((path) => starts.some((start) => path.startsWith(start)));
  const why = inside.length > 0 && await prepare();
  if (!why) return;
  skips.push({ files: inside, why });
  files = files.filter((path) => !inside.includes(path));
}

interface Count {
  passed: number;
  failed: number;
}

/** Counts by Deno's JUnit report, in which a file that failed to load may have no entry. */
async function runFiles(files: string[], flags: string[]): Promise<Count> {
  if (files.length === 0) return { passed: 0, failed: 0 };
  const report = await Deno.makeTempFile({ prefix: "hoik-", suffix: ".xml" });
  const args = ["test", "-A", "--no-check", `--junit-path=${report}`, ...flags, ...files];
  const success = await succeeds(Deno.execPath(), args, { cwd: ROOT, env });
  const cases = (await Deno.readTextFile(report)).split("<testcase ").slice(1);
  await Deno.remove(report);
  const failed = cases.filter((text) => /<(failure|error)\b/.test(text)).length;
  const passed = cases.filter((text) => !/<(failure|error|skipped)\b/.test(text)).length;
  return { passed, failed: Math.max(failed, success ? 0 : 1) };
}

/** One browser keeps every core busy, so its tests go one at a time, after the rest. */
async function runTests(): Promise<Count> {
  if (!await build()) return { passed: 0, failed: 1 };
  const inBrowser = (path: string): boolean => path.startsWith("tests/e2e/");
  const first = await runFiles(files.filter((path) => !inBrowser(path)), ["--parallel"]);
  const last = await runFiles(files.filter(inBrowser), []);
  return { passed: first.passed + last.passed, failed: first.failed + last.failed };
}

await needs(["tests/e2e/"], async () => {
  const found = await provideChromium();
  if ("missing" in found) return found.missing;
  env.HOIK_CHROMIUM = found.path;
});
for (const { name, variable, tests } of SERVERS) {
  await needs(tests, async () => {
    const found = await provideServer(name, variable);
    if ("missing" in found) return found.missing;
    env[variable] = found.path;
  });
}
await needs(["tests/package/"], () => {
  const missing = ["node", "npm", "git"].filter((name) => findProgram(name) === undefined);
  if (missing.length > 0) return `the PATH has no ${missing.join(" and no ")}`;
});

const result = await runTests();
const strict = Deno.env.get("CI") === "true";
for (const { files, why } of skips) {
  console.log(`Skipped because ${why}.${strict ? " With CI=true each counts as a failure." : ""}`);
  for (const path of files) console.log(`  ${path}`);
  if (strict) result.failed += files.length;
}
if (sampled) console.log(`${SLOW.length} slow files are left to "deno task test:full".`);
console.log(`${result.passed} passed, ${result.failed} failed`);
Deno.exit(result.failed > 0 ? 1 : 0);
