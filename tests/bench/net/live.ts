import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../../../client/mod.ts";
import { Probe } from "../../../server/load/probe.ts";
import { scaledStudy } from "../../../shared/models/hoik/params.ts";
import { startServer } from "../../support/server.ts";
import { interleave } from "../report.ts";

/** Sixty, less what reading a counter at two moments can lose. */
const FULL_RATE = 59.5;
const SMALLEST = 1000;

function flagsFor(prey) {
  return Object.entries({ ...scaledStudy(prey), update: "synchronous" })
    .flatMap(([name, value]) => ["--set", `${name}=${value}`]);
}

/** Whether a flock ticks at 60 Hz while a spectator decodes a screenful of it. */
async function holds(prey, { warmMs, spanMs }) {
  await using server = await startServer({
    args: ["--seed", "1", ...flagsFor(prey)],
  })
    .catch((error) => /Cannot run|too dense/.test(error.message) ? null : Promise.reject(error));
  if (server === null) return false;
  const probe = new Probe(new URL(server.url), "main");
  const client = await connect(server.url);
  try {
    const { width, height } = client.roster.arena.space;
    client.setView({
      x: width / 2 - 700,
      y: height / 2 - 500,
      width: 1400,
      height: 1000,
    });
    await sleep(warmMs);
    const from = await probe.read();
    const seenFrom = client.scene.tick;
    await sleep(spanMs);
    const to = await probe.read();
    const ticks = to.ticks - from.ticks;
    return ticks / (to.at - from.at) >= FULL_RATE &&
      client.scene.tick - seenFrom >= 0.95 * ticks;
  } finally {
    client.close();
  }
}

/** Steps out from a guess until one size holds and another does not, then narrows the gap. */
async function largest(guess, { step, within, ceiling, ...timing }) {
  let [good, bad] = [0, Infinity];
  for (
    let prey = guess;
    prey >= SMALLEST && prey <= ceiling && bad > within * good;
  ) {
    if (await holds(prey, timing)) good = prey;
    else bad = prey;
    const next = bad === Infinity ? good * step : good === 0 ? bad / step : Math.sqrt(good * bad);
    prey = 100 * Math.round(next / 100);
  }
  return good;
}

/** The largest live flock, at the study's density with hoiks and obstacles in proportion. */
export const live = {
  name: "live",
  async run({ smoke }) {
    const search = smoke ? { step: 2, within: 2, ceiling: 2000, warmMs: 300, spanMs: 1000 } : {
      step: 1.3,
      within: 1.08,
      ceiling: 1_000_000,
      warmMs: 3000,
      spanMs: 4000,
    };
    let guess = smoke ? SMALLEST : 100_000;
    const { samples } = await interleave(smoke ? 1 : 3, {
      samples: async () => guess = await largest(Math.max(guess, SMALLEST), search),
    });
    return [{
      measure: "Largest flock that holds 60 Hz with a spectator",
      unit: "prey",
      ours: { label: "", samples },
      targets: [{ on: "value", atLeast: 100_000 }],
    }];
  },
};
