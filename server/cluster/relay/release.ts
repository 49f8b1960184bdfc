import { setTimeout as delay } from "node:timers/promises";
import { InputError, quote } from "../../../shared/engine/errors.ts";
import { Bus } from "../bus/bus.ts";
import { ArenaClaims } from "../bus/claims.ts";
import type { NatsOptions } from "../nats.ts";
import { throughElection } from "../streams.ts";
import { Peers } from "./peers.ts";

/** Time for the owner to answer a roll call, or to announce itself twice. */
const ROLL_CALL_MS = 2000;

/** Frees an arena's id. Throws an `InputError` if it is not claimed, or its server is running. */
export async function releaseId(id: string, nats: NatsOptions): Promise<void> {
  const bus = new Bus(nats);
  const [claims, peers] = [new ArenaClaims(bus), new Peers(bus)];
  try {
    await new Promise<void>((resolve, reject) => {
      bus.onTurn.push(resolve);
      bus.run("release").catch(reject);
    });
    const claim = await throughElection(() => claims.get(id));
    if (claim === null) throw new InputError(`No server has claimed the id ${quote(id)}.`);
    await delay(ROLL_CALL_MS);
    if (peers.live().some(({ server }) => server === claim.server)) {
      throw new InputError(
        `The server of ${quote(id)} is running. Delete the arena there instead.`,
      );
    }
    await claims.release(id, claim.server);
  } finally {
    await bus.close();
  }
}
