import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../../../client/mod.ts";
import { Probe } from "../../../server/load/probe.ts";
import { hoikCommand, startServer } from "../../support/server.ts";
import { interleave, quantile } from "../report.ts";

/** Enough that each has waited out the cooldown when their turn comes again. */
const PLACERS = 30;
const MEAN_GAP_MS = 30;
const PATIENCE_MS = 30_000;

async function until(what, condition) {
  const end = performance.now() + PATIENCE_MS;
  while (!await condition()) {
    if (performance.now() > end) {
      throw new Error(`Gave up waiting for ${what}.`);
    }
    await sleep(100);
  }
}

/** When each piece first showed in a client's roster, by its id. */
function arrivalsAt(client) {
  const times = new Map();
  client.on("roster", ({ pieces }) => {
    const now = performance.now();
    for (const id of pieces.keys()) if (!times.has(id)) times.set(id, now);
  });
  return times;
}

/** Milliseconds from each placement to its arrival at another player, and at a spectator. */
async function measure(spectators, placements) {
  await using server = await startServer({
    args: ["--seed", "1", "--set", "obstacles=0"],
  });
  const load = [
    "load",
    server.url,
    "--spectators",
    String(spectators),
    "--ramp",
    "3",
    "--seconds",
    "120",
  ];
  await using _crowd = spectators > 0
    ? hoikCommand(load, { stdout: "null", stderr: "inherit" }).spawn()
    : null;
  const probe = new Probe(new URL(server.url), "main");
  const gathered = async () => (await probe.read()).spectators >= spectators;
  await until("the crowd", gathered);

  const roles = ["spectator", ...Array(PLACERS + 1).fill("player")];
  const clients = await Promise.all(
    roles.map((role) => connect(server.url, { role })),
  );
  try {
    const [spectator, player, ...placers] = clients;
    const arrivals = [player, spectator].map(arrivalsAt);
    for (const placer of placers) placer.setStreaming(false);
    const placing = [];
    for (let n = 0; n < placements; n++) {
      // Uneven gaps, so that placements fall on every part of a tick.
      await sleep(MEAN_GAP_MS * (0.5 + Math.random()));
      const at = performance.now();
      const answer = placers[n % PLACERS].place(
        "predator",
        1400 * Math.random(),
        1000 * Math.random(),
      );
      placing.push(answer.then((answer) => ({ ...answer, at })));
    }
    const placed = (await Promise.all(placing)).filter(({ type }) => type === "accepted");
    if (placed.length < 0.9 * placements) {
      throw new Error("Too many placements were refused.");
    }
    await until(
      "the pieces",
      () => arrivals.every((times) => placed.every(({ id }) => times.has(id))),
    );
    if (!await gathered()) throw new Error("The crowd did not stay.");
    const [toPlayer, toSpectator] = arrivals.map((times) =>
      placed.map(({ id, at }) => times.get(id) - at)
    );
    return { player: toPlayer, spectator: toSpectator };
  } finally {
    for (const client of clients) client.close();
  }
}

/** From a call of `place` to the piece in another client's roster, on loopback. */
export const latency = {
  name: "latency",
  async run({ smoke }) {
    const [spectators, placements] = smoke ? [20, 20] : [5000, 250];
    const { quiet, crowded } = await interleave(smoke ? 1 : 3, {
      quiet: () => measure(0, placements),
      crowded: () => measure(spectators, placements),
    });
    return ["player", "spectator"].flatMap((role) =>
      Object.entries({ "median": 0.5, "99th percentile": 0.99 }).map(
        ([name, share]) => {
          const of = (rounds) => rounds.map((round) => quantile(round[role], share));
          return {
            measure: `Placement to another ${role}, ${name}`,
            unit: "ms",
            ours: {
              label: `${spectators.toLocaleString("en")} spectators`,
              samples: of(crowded),
            },
            baseline: { label: "a quiet arena", samples: of(quiet) },
          };
        },
      )
    );
  },
};
