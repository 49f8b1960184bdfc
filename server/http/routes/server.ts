import type { Request, Router } from "@oakserver/oak";
import { quote } from "../../../shared/engine/errors.ts";
import { MODELS } from "../../../shared/models/registry.ts";
import { PROTOCOL_VERSION } from "../../../shared/protocol/messages.ts";
import { newHostToken } from "../../access/host_token.ts";
import { HttpError } from "../../http_error.ts";
import { VERSION } from "../../version.ts";
import { isLoopback } from "../addresses.ts";
import type { RouteServices } from "./services.ts";

/** The routes that are about the server, and no one arena. */
export function addServerRoutes(router: Router, services: RouteServices): void {
  const { arenas, remote, access, saveToken } = services;
  /** One rotation at a time, so that the token on disk is the one in force. */
  let rotation: Promise<unknown> = Promise.resolve();

  router.get("/healthz", ({ request, response }) => {
    const trouble = arenas.storageTrouble;
    // The cause may name the host's folders.
    const storage = access.isHost(request) ? trouble : "Changes cannot be saved now.";
    response.body = { status: "ok", ...trouble !== null && { storage } };
  });
  addAboutRoutes(router, services, (id, request) => {
    const labels = arenas.get(id)?.labels;
    if (labels === undefined) return remote?.shows(id, request) || access.isHost(request);
    return labels.visibility === "public" || access.isHost(request);
  });
  router.get("/api/host", ({ request, response }) => {
    access.requireHost(request);
    response.body = { host: true };
  });
  router.get("/api/host/broken", ({ request, response }) => {
    access.requireHost(request);
    response.body = arenas.broken().map(({ labels: { id, title }, failure }) => ({
      id,
      title,
      failure,
    }));
  });
  router.post("/api/host/token", async ({ request, response }) => {
    access.requireHost(request);
    const token = newHostToken();
    const rotated = rotation.then(async () => {
      access.requireHost(request);
      await saveToken?.(token);
      access.replaceToken(token);
    });
    rotation = rotated.catch(() => {});
    await rotated;
    response.body = { token };
  });
}

/** The routes that a relay answers as a server does. */
export function addAboutRoutes(
  router: Router,
  { telemetry, addresses }: Pick<RouteServices, "telemetry" | "addresses">,
  mayShow: (arena: string, request: Request) => boolean,
): void {
  router.get("/metrics", async ({ request, response }) => {
    response.headers.set("Content-Type", telemetry.registry.contentType);
    response.body = await telemetry.report((id) => mayShow(id, request));
  });
  router.get("/api/server", ({ request, response }) => {
    // Anyone who came by another address already has one to share.
    const local = isLoopback(request.headers.get("Host")?.replace(/:\d+$/, "") ?? "");
    const shared = local ? addresses() : [];
    response.body = { version: VERSION, protocol: PROTOCOL_VERSION, addresses: shared };
  });
  router.get("/api/models", ({ response }) => {
    response.body = MODELS.map(({ info }) => info);
  });
  router.get("/api/models/:id", ({ params: { id }, response }) => {
    const model = MODELS.find(({ info }) => info.id === id);
    if (model === undefined) {
      throw new HttpError(404, "not_found", `There is no model ${quote(id)}.`);
    }
    response.body = model.info;
  });
}
