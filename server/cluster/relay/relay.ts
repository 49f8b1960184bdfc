import { randomBytes } from "node:crypto";
import { Router } from "@oakserver/oak";
import { type Gateway, type GatewayOptions, openGateway } from "../../gateway.ts";
import { addAboutRoutes } from "../../http/routes/server.ts";
import { HttpError } from "../../http_error.ts";
import { Telemetry } from "../../telemetry.ts";
import { Cluster, type ClusterOptions } from "./cluster.ts";

export interface RelayOptions extends Omit<GatewayOptions, "token" | "saveToken">, ClusterOptions {}

export interface RunningRelay extends Gateway {
  /** Rejects if NATS refuses the relay. */
  readonly running: Promise<void>;
}

/** Serves the arenas of the servers on a NATS. It listens at once, and is healthy once it has any. */
export async function startRelay(options: RelayOptions): Promise<RunningRelay> {
  const telemetry = new Telemetry(() => cluster.remoteArenas.headCounts());
  const cluster: Cluster = new Cluster(null, telemetry, options);
  const arenas = { get: () => undefined, broken: () => [], close: () => Promise.resolve() };
  // A relay has no host of its own. It knows the servers' hosts by what the servers announce.
  const token = randomBytes(24).toString("base64url");
  const services = { arenas, telemetry, remote: cluster };
  const gateway = await openGateway(services, { ...options, token }, ({ addresses }) => {
    const router = new Router();
    router.get("/healthz", ({ response }) => {
      const lack = cluster.bus.connected
        ? "No arena server is on NATS."
        : "NATS cannot be reached.";
      if (!cluster.ready) throw new HttpError(503, "unreachable", lack);
      response.body = { status: "ok" };
    });
    addAboutRoutes(router, { telemetry, addresses }, (id, request) => cluster.shows(id, request));
    return router;
  }).catch(async (error) => {
    await cluster.bus.close();
    throw error;
  });
  const close = () => gateway.close().finally(() => cluster.bus.close());
  return { ...gateway, close, running: cluster.bus.run("relay") };
}
