import type { Request, Router } from "@oakserver/oak";
import * as v from "valibot";
import { feedFor } from "../../../shared/arena/feeding.ts";
import { modelOf } from "../../../shared/models/registry.ts";
import { MAX_MODEL_BYTES } from "../../../shared/text/model_text.ts";
import { EDIT, WORLD } from "../../../shared/runtime/host_requests.ts";
import { findArena, noSuchArena } from "../../directory.ts";
import { readJson } from "../bodies.ts";
import { forgetReads } from "../read_cache.ts";
import { LABELS, readLabels } from "./labels.ts";
import { editing, hostSummary, order, type RouteServices } from "./services.ts";
import { MAX_WORLD_BYTES, readWorld } from "./worlds.ts";

const CREATE = v.object({ ...WORLD.entries, ...LABELS.entries });
const CHANGE = v.object({ ...EDIT.entries, ...v.omit(LABELS, ["id"]).entries });

const FEED = v.object({ prey: v.array(v.unknown(), "a list"), pressure: v.optional(v.unknown()) });
/** Room for the largest yard, however its numbers are written. */
const MAX_FEED_BYTES = 4 * 2 ** 20;
const FEED_WAITS = "The yard is asleep or paused. It takes the latest feed when it next moves.";

/** The routes by which the host makes, changes and ends arenas. */
export function addHostingRoutes(router: Router, services: RouteServices): void {
  const { arenas, access, recordings: { jobs } } = services;
  const find = (id: string) => findArena(arenas, id);
  const own = (request: Request, id: string) => (access.requireHost(request), find(id));
  /** Also lets through an arena that is stored but cannot run. */
  const ownStored = (request: Request, id: string) => {
    access.requireHost(request);
    if (!arenas.has(id)) throw noSuchArena(id);
  };

  router.post("/api/arenas", async ({ request, response }) => {
    access.requireHost(request);
    const body = await readJson(request, CREATE, { maxBytes: MAX_WORLD_BYTES });
    const start = { scenario: await readWorld(body, jobs) };
    response.body = hostSummary(
      await arenas.create(start, await readLabels(body, access)),
      services,
    );
    response.status = 201;
  });
  router.patch("/api/arenas/:id", async ({ params: { id }, request, response }) => {
    const { lock } = own(request, id).labels;
    const body = await readJson(request, CHANGE, { maxBytes: MAX_MODEL_BYTES });
    const { source, params, paused, settings, ...labels } = body;
    // Here an error still has its place in the text, which the arena's refusal would not.
    if (source !== undefined) modelOf({ source });
    const card = await readLabels(labels, access, lock);
    const command = {
      type: "configure",
      ...source && { source },
      params,
      paused,
      settings,
    } as const;
    if (Object.keys(card).length > 0) {
      await editing(services, id, command, () => arenas.relabel(id, card, command));
      forgetReads(find(id));
    } else if ((source ?? params ?? paused ?? settings) !== undefined) {
      await editing(services, id, command, () => order(find(id), command));
    }
    response.body = hostSummary(find(id), services);
  });
  router.delete("/api/arenas/:id", async ({ params: { id }, request, response }) => {
    ownStored(request, id);
    await arenas.delete(id);
    response.status = 204;
  });
  router.post("/api/arenas/:id/reset", async ({ params: { id }, request, response }) => {
    ownStored(request, id);
    const world = await readJson(request, WORLD, { maxBytes: MAX_WORLD_BYTES, optional: true });
    // A page restarts with all the parameters that it shows, a twist's too, so only changes count.
    await editing(services, id, { settings: world.settings }, async () => {
      const origin = await arenas.get(id)?.ask({ type: "origin" });
      await arenas.reset(id, await readWorld(world, jobs, origin));
    });
    forgetReads(find(id));
    response.body = hostSummary(find(id), services);
  });
  router.post("/api/arenas/:id/copy", async ({ params: { id }, request, response }) => {
    const { title, visibility, lock } = own(request, id).labels;
    const labels = await readJson(request, LABELS, { optional: true });
    const card = { title, visibility, lock, ...await readLabels(labels, access, lock) };
    const checkpoint = await find(id).ask({ type: "checkpoint" });
    response.body = hostSummary(await arenas.create({ checkpoint }, card), services);
    response.status = 201;
  });
  router.put("/api/arenas/:id/feed", async ({ params: { id }, request, response }) => {
    own(request, id);
    const body = await readJson(request, FEED, { maxBytes: MAX_FEED_BYTES });
    const { setup } = find(id).mirror;
    // Checked here too, so that the journal gets the short form.
    const feed = feedFor(modelOf(setup), setup.params, body);
    if (await arenas.feedsIn(id).offer({ type: "feed", ...feed })) {
      forgetReads(find(id));
      response.status = 204;
    } else {
      response.body = { message: FEED_WAITS };
      response.status = 202;
    }
  });
  for (const type of ["step", "clear", "round"] as const) {
    router.post(`/api/arenas/:id/${type}`, async ({ params: { id }, request, response }) => {
      const arena = own(request, id);
      if (type === "step") arenas.feedsIn(id).release();
      await order(arena, { type });
      response.body = hostSummary(find(id), services);
    });
  }
}
