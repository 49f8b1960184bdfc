import type { Request, Response, Router } from "@oakserver/oak";
import * as v from "valibot";
import { InputError, quote } from "../../../shared/engine/errors.ts";
import type { RunningArena } from "../../../shared/runtime/running_arena.ts";
import { summary } from "../../../shared/runtime/summary.ts";
import { findArena } from "../../directory.ts";
import { HttpError } from "../../http_error.ts";
import { readJson } from "../bodies.ts";
import { scenarioJson, stateJson, thumbnailJson } from "../read_cache.ts";
import { hostSummary, type RouteServices } from "./services.ts";

export const PASSCODE = v.object({ passcode: v.optional(v.string("text")) });

function sendJson(response: Response, bytes: Uint8Array): void {
  response.body = bytes;
  response.headers.set("Content-Type", "application/json; charset=utf-8");
}

function wantsState({ url }: Request): boolean {
  const given = url.searchParams.get("state") ?? "0";
  if (["1", "true", "0", "false"].includes(given)) return given === "1" || given === "true";
  throw new InputError(`Cannot read "state": expected 1 or 0, got ${quote(given)}.`);
}

/** The routes that show arenas to whoever may see them. */
export function addWatchingRoutes(router: Router, services: RouteServices): void {
  const { arenas, access } = services;
  const open = async (request: Request, id: string): Promise<RunningArena> => {
    const { labels } = findArena(arenas, id);
    await access.admit(request, labels);
    // The passcode may have changed while this one waited to be tried.
    const arena = findArena(arenas, id);
    return arena.labels.lock === labels.lock ? arena : open(request, id);
  };

  router.get("/api/arenas", async ({ request, response }) => {
    await arenas.listed;
    response.body = access.isHost(request)
      ? arenas.list().map((arena) => hostSummary(arena, services))
      : arenas.list().filter(({ labels }) => labels.visibility === "public").map(summary);
  });
  router.get("/api/arenas/:id", async ({ params, request, response }) => {
    const arena = await open(request, params.id);
    response.body = access.isHost(request) ? hostSummary(arena, services) : summary(arena);
  });
  router.post("/api/arenas/:id/pass", async ({ params, request, response }) => {
    const { passcode } = await readJson(request, PASSCODE, { optional: true });
    const { labels } = findArena(arenas, params.id);
    response.body = { pass: await access.exchange(request, labels, passcode) };
  });
  router.get("/api/arenas/:id/state", async ({ params, request, response }) => {
    sendJson(response, await stateJson(await open(request, params.id)));
  });
  router.get("/api/arenas/:id/thumbnail", async ({ params, request, response }) => {
    sendJson(response, await thumbnailJson(await open(request, params.id)));
  });
  router.get("/api/arenas/:id/scenario", async ({ params, request, response }) => {
    const arena = await open(request, params.id);
    sendJson(response, await scenarioJson(arena, wantsState(request)));
    response.headers.set("Content-Disposition", `attachment; filename="${arena.labels.id}.json"`);
  });
  router.get("/api/arenas/:id/ws", ({ params }) => {
    findArena(arenas, params.id);
    const message = "This is a WebSocket. A proxy must pass Upgrade on.";
    throw new HttpError(426, "upgrade_required", message);
  });
}
