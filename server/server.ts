import type { Setup } from "../shared/models/setup.ts";
import type { Scenario } from "../shared/scenario/scenario.ts";
import { Arenas, type ArenasOptions, type MainOutcome } from "./arena/arenas.ts";
import type { NatsOptions } from "./cluster/nats.ts";
import type { Cluster } from "./cluster/relay/cluster.ts";
import { type Front, type FrontOptions, startFront } from "./net/front.ts";
import { Recordings } from "./recordings/recordings.ts";
import { Store, type StoreOptions } from "./store/store.ts";
import { Telemetry } from "./telemetry.ts";

export interface ServerOptions extends FrontOptions, ArenasOptions, StoreOptions {
  /** The world of the arena `main`, if a new one is needed. */
  readonly setup: Setup & Partial<Scenario>;
  /** Stands for the flags that chose it, if any did. A stored `main` of others gives way. */
  readonly launch?: string | null;
  /** Where to offer its arenas to relays, and to find those of other servers. */
  readonly nats?: NatsOptions;
}

export interface RunningServer extends Front {
  readonly arenas: Arenas;
  readonly main: MainOutcome;
}

/** Brings back the stored arenas, sees that there is a `main`, and then serves them. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  let cluster: Cluster | undefined;
  const telemetry = new Telemetry(() => [
    ...arenas.list().map(({ id, fanout }) => ({
      arena: id,
      players: fanout.players.size,
      spectators: fanout.spectators.size,
    })),
    ...cluster?.rooms.headCounts() ?? [],
  ]);
  const store = await Store.open(options);
  const arenas: Arenas = new Arenas(store, telemetry, options);
  try {
    const room = (bytes: number) => store.call("room", bytes);
    const recordings = await Recordings.open({ data: options.data, room });
    store.otherBytes = () => recordings.bytes;
    const main = await arenas.open({ scenario: options.setup }, options.launch ?? null);
    await recordings.follow(arenas);
    const services = { arenas, telemetry, recordings };
    const { nats } = options;
    // Loaded here, so that a server without NATS never loads its client.
    const member = nats && await (await import("./cluster/origin/member.ts"))
      .startMember(services, { ...options, nats });
    cluster = member?.cluster;
    const front = member ?? await startFront(services, options);
    const close = () => front.close().finally(() => recordings.close());
    return { ...front, close, arenas, main };
  } catch (error) {
    await arenas.close();
    throw error;
  }
}
