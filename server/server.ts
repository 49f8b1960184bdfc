import type { Lesson } from "../shared/lesson/lesson.ts";
import type { Setup } from "../shared/models/setup.ts";
import type { Scenario } from "../shared/scenario/scenario.ts";
import {
  ArenaManager,
  type ArenaManagerOptions,
  type MainOutcome,
} from "./arenas/arena_manager.ts";
import { giveLesson } from "./arenas/lesson_runners.ts";
import { MAIN } from "./arenas/labels.ts";
import type { NatsOptions } from "./cluster/nats.ts";
import type { Cluster } from "./cluster/relay/cluster.ts";
import { type Gateway, type GatewayOptions, startGateway } from "./gateway.ts";
import { Recordings } from "./recordings/recordings.ts";
import { runtimeServices } from "./socket/runtime.ts";
import { StoreClient, type StoreOptions } from "./store/client.ts";
import { Telemetry } from "./telemetry.ts";

export interface ServerOptions extends GatewayOptions, ArenaManagerOptions, StoreOptions {
  /** The world of the arena `main`, if a new one is needed. */
  readonly setup: Setup & Partial<Scenario>;
  /** Stands for the flags that chose it, if any did. A stored `main` of others gives way. */
  readonly launch?: string | null;
  /** To be given in `main`. If that one is under way there, it goes on. */
  readonly lesson?: Lesson;
  /** Ticks in each message to spectators. By default it follows their number. */
  readonly bundle?: number;
  /** Where to offer its arenas to relays, and to find those of other servers. */
  readonly nats?: NatsOptions;
}

export interface RunningServer extends Gateway {
  readonly arenas: ArenaManager;
  /** Null if `main` is still loading. */
  readonly main: MainOutcome | null;
}

/** Sees that there is a `main`, and serves it and the other stored arenas as they come back. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  let cluster: Cluster | undefined;
  const telemetry = new Telemetry(() => [
    ...arenas.list().map(({ id, broadcaster }) => ({
      arena: id,
      players: broadcaster.players.size,
      spectators: broadcaster.spectators.size,
    })),
    ...cluster?.remoteArenas.headCounts() ?? [],
  ]);
  const store = await StoreClient.open(options);
  const arenas: ArenaManager = new ArenaManager(
    store,
    telemetry,
    runtimeServices(telemetry, options.bundle),
    options,
  );
  try {
    const room = (bytes: number) => store.call("room", bytes);
    const recordings = await Recordings.open({ data: options.data, room });
    store.otherBytes = () => recordings.bytes;
    const { setup: scenario, launch = null, lesson } = options;
    const teach = lesson && (() => giveLesson(arenas.lessonIn(MAIN), lesson));
    const main = await arenas.open({ scenario }, launch, teach);
    await recordings.follow(arenas);
    const services = { arenas, telemetry, recordings };
    const { nats } = options;
    // Loaded here, so that a server without NATS never loads its client.
    const member = nats && await (await import("./cluster/origin/cluster_gateway.ts"))
      .startMember(services, { ...options, nats });
    cluster = member?.cluster;
    const gateway = member ?? await startGateway(services, options);
    const close = () => gateway.close().finally(() => recordings.close());
    return { ...gateway, close, arenas, main };
  } catch (error) {
    await arenas.close();
    throw error;
  }
}
