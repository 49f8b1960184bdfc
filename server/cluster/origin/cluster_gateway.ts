import type { ArenaManager } from "../../arenas/arena_manager.ts";
import {
  type Gateway,
  type GatewayOptions,
  type GatewayServices,
  startGateway,
} from "../../gateway.ts";
import { log } from "../../log.ts";
import { Cluster, type ClusterOptions } from "../relay/cluster.ts";
import { Origin } from "./origin.ts";
import { loadIdentity, newIdentity } from "./server_id.ts";

/** Starts the gateway of a server that is on NATS. It serves at once, whether or not NATS is up. */
export async function startMember(
  services: GatewayServices & { readonly arenas: ArenaManager },
  options: GatewayOptions & ClusterOptions & { readonly data?: string },
): Promise<Gateway & { readonly cluster: Cluster }> {
  const { arenas, recordings, telemetry } = services;
  const server = options.data === undefined ? newIdentity() : loadIdentity(options.data);
  const own = {
    hasArena: (id: string) => arenas.has(id),
    hasRecording: (id: string) => recordings.get(id) !== undefined,
  };
  const cluster = new Cluster(own, telemetry, options);
  const gateway = await startGateway({ ...services, remote: cluster }, options)
    .catch(async (error) => {
      await cluster.bus.close();
      throw error;
    });
  const origin = new Origin(cluster, server, { arenas, recordings, gateway });
  cluster.bus.run("server").catch(({ message }) => {
    log.error(`${message} This server goes on without relays until it is restarted.`);
  });
  const close = async () => {
    await gateway.close();
    origin.leave();
    await cluster.bus.close();
  };
  return { ...gateway, close, cluster };
}
