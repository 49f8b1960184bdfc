/** For tests that play a cup in a live arena. */
import { EASY_PREY } from "./rounds.ts";
import { until } from "./until.ts";

/** A world in which a placed predator is sure to feed, with rounds of little over a second. */
export const QUICK_WORLD = {
  params: EASY_PREY,
  seed: 3,
  settings: { mode: "hunt", roundSeconds: 5, speed: 4 },
};

/** Resolves to a client's view of the cup, once it passes a test. */
export function cupOf(client, test = () => true) {
  return until(() => {
    const cup = client.status === "live" && client.roster.cup;
    return cup && test(cup) && cup;
  });
}

/** Places a predator beside a prey once a round is on, and waits until it has scored. */
export async function score(client) {
  await until(async () => {
    if (client.status !== "live" || client.roster.arena.game?.phase !== "playing") return false;
    if (client.roster.players.get(client.seat?.id)?.roundScore > 0) return true;
    const prey = client.scene?.prey;
    const row = Math.floor(client.tick % (prey?.count ?? 1));
    if (prey && client.preview("predator", prey.x[row], prey.y[row])?.ok) {
      await client.place("predator", prey.x[row], prey.y[row]);
    }
  });
}

/**
 * Waits for a ballot, and pauses the arena so that it stays open.
 *
 * @param edit Sends the host's changes to the arena.
 */
export async function holdBallot(client, edit) {
  await cupOf(client, ({ ballot }) => ballot?.winner === null);
  await edit({ paused: true });
  return (await cupOf(client)).ballot;
}
