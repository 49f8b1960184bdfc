import { hoik, startServer } from "../../support/server.ts";
import { interleave } from "../report.ts";

/** The report of `hoik load` on a new server. */
async function load(spectators, stalled, ramp, seconds) {
  await using server = await startServer({ args: ["--seed", "1"] });
  const flags = Object.entries({ spectators, stalled, ramp, seconds })
    .flatMap(([name, value]) => [`--${name}`, String(value)]);
  const { stdout, stderr } = await hoik([
    "load",
    server.url,
    "--json",
    ...flags,
  ]);
  if (stdout === "") throw new Error(stderr);
  return JSON.parse(stdout);
}

function series(label, reports, read) {
  return { label, samples: reports.flatMap(read) };
}

/** Nobody counts as served if a frame differed from the server's state, or none was compared. */
export function served(
  { healthy: { count, neverJoined, dropped, behind, wrong }, states },
) {
  if (states.differed > 0 || states.compared === 0) return 0;
  return count - neverJoined - dropped - behind - wrong;
}

function memoryIn(quarter, { server: { memoryBytes } }) {
  const at = (part) => Math.floor((part * memoryBytes.length) / 4);
  return memoryBytes.slice(at(quarter - 1), at(quarter)).map((bytes) => bytes / 1e6);
}

/** A long stay by a large crowd with stalled readers in it, and a sudden rush. */
export const crowd = {
  name: "crowd",
  async run({ smoke }) {
    const [many, stalled, seconds, rush] = smoke ? [50, 5, 4, 20] : [5000, 100, 120, 1000];
    const quiet = () => load(1, 0, 0, smoke ? 1 : 10);
    const idle = [await quiet()];
    const full = [await load(many, stalled, smoke ? 1 : 10, seconds)];
    idle.push(await quiet());
    const { rushes } = await interleave(smoke ? 1 : 3, {
      rushes: () => load(rush, 0, 1, 2),
    });

    const crowded = `${many.toLocaleString("en")} spectators for ${seconds} s, ${stalled} stalled`;
    const rushed = `${rush.toLocaleString("en")} join in a second`;
    const beside = (read) => ({
      ours: series(crowded, full, read),
      baseline: series("one spectator", idle, read),
    });
    const atLeast = (bound) => [{ on: "value", atLeast: bound }];
    return [
      {
        measure: "Ticks on time",
        unit: "%",
        ...beside(({ server }) => 100 * server.onTime),
        targets: atLeast(99),
      },
      {
        measure: "Server CPU",
        unit: "cores",
        ...beside(({ server }) => server.cores),
      },
      {
        measure: "Server memory under that crowd",
        unit: "MB",
        ours: { label: "last quarter", samples: memoryIn(4, full[0]) },
        baseline: { label: "second quarter", samples: memoryIn(2, full[0]) },
        targets: [{ on: "ratio", atMost: 1.05 }],
      },
      {
        measure: "Healthy clients that stayed, kept up and decoded correctly",
        unit: "clients",
        ours: series(crowded, full, served),
        targets: atLeast(many - stalled),
      },
      {
        measure: "Readers skipped",
        unit: "",
        ours: series(crowded, full, ({ server }) => server.skippedReaders),
      },
      {
        measure: "Ticks on time while joining",
        unit: "%",
        ours: series(
          rushed,
          rushes,
          ({ server }) => 100 * server.onTimeWhileJoining,
        ),
      },
      {
        measure: "Time to the first frame, 99th percentile",
        unit: "ms",
        ours: series(rushed, rushes, ({ healthy }) => healthy.joinMs.p99),
      },
      {
        measure: "Clients that stayed, kept up and decoded correctly",
        unit: "clients",
        ours: series(rushed, rushes, served),
        targets: atLeast(rush),
      },
    ];
  },
};
