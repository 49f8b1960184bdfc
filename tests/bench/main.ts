/** `deno task bench [--smoke] [NAME...]`: prints a Markdown table, and progress on standard error. */
import { availableParallelism, cpus, totalmem } from "node:os";
import { findProgram } from "../../tools/programs.ts";
import { escape } from "./kernel/escape.ts";
import { KERNEL_BENCHES } from "./kernel/mod.ts";
import { models } from "./kernel/models.ts";
import { threads } from "./kernel/threads.ts";
import { lab } from "./lab.ts";
import { birds } from "./language/birds.ts";
import { compile } from "./language/compile.ts";
import { files } from "./language/files.ts";
import { measures } from "./measures.ts";
import { arenas } from "./net/arenas.ts";
import { bytes } from "./net/bytes.ts";
import { crowd } from "./net/crowd.ts";
import { fanout } from "./net/fanout.ts";
import { latency } from "./net/latency.ts";
import { live } from "./net/live.ts";
import { relay } from "./net/relay.ts";
import { stadium, stadiumLimit, stadiumPeer, stadiumRelays } from "./net/stadium.ts";
import { steering } from "./net/steering.ts";
import { installPeers } from "./peers.ts";
import { table } from "./report.ts";
import { tracks } from "./tracks.ts";

const BENCHES = [
  ...KERNEL_BENCHES,
  models,
  escape,
  threads,
  files,
  birds,
  compile,
  lab,
  tracks,
  measures,
  bytes,
  fanout,
  crowd,
  relay,
  latency,
  steering,
  stadium,
  stadiumPeer,
  stadiumRelays,
  stadiumLimit,
  live,
  arenas,
];

function hardware() {
  const node = findProgram("node");
  const version = node &&
    new Deno.Command(node, { args: ["--version"] }).outputSync().stdout;
  return [
    `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores`,
    `${Math.round(totalmem() / 2 ** 30)} GiB`,
    `${Deno.build.os} ${Deno.build.arch}`,
    `Deno ${Deno.version.deno}`,
    ...version
      ? [
        `Node ${new TextDecoder().decode(version).trim().slice(1)} for Colyseus`,
      ]
      : [],
  ].join(", ");
}

const smoke = Deno.args.includes("--smoke");
const names = Deno.args.filter((arg) => arg !== "--smoke");
if (!names.every((name) => BENCHES.some((bench) => bench.name === name))) {
  console.error("Usage: deno task bench [--smoke] [NAME...]");
  console.error(`Names: ${BENCHES.map(({ name }) => name).join(", ")}`);
  Deno.exit(names.includes("--help") ? 0 : 2);
}

const rows = [];
for (
  const bench of BENCHES.filter(({ name }) => names.length === 0 || names.includes(name))
) {
  const start = performance.now();
  try {
    if (bench.needsPeers) await installPeers();
    rows.push(...await bench.run({ smoke }));
    console.error(
      `${bench.name}: ${Math.round((performance.now() - start) / 1000)} s`,
    );
  } catch (error) {
    console.error(`${bench.name} could not run:`, error);
    Deno.exitCode = 1;
  }
}
console.log(
  `${table(rows)}\n\nMedians, with the least and the greatest in brackets. ${hardware()}.`,
);
if (smoke) {
  console.log(
    "This was a smoke run at tiny sizes: its figures and results mean nothing.",
  );
}
Deno.exit();
