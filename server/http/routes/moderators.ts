import type { Request, Router } from "@oakserver/oak";
import * as v from "valibot";
import { InputError, quote } from "../../../shared/engine/errors.ts";
import type { ModeratorSummary } from "../../../shared/protocol/people.ts";
import { cleanName } from "../../../shared/rules/names.ts";
import type { Moderator } from "../../../shared/runtime/journal.ts";
import { MAX_MODERATORS, newModerator } from "../../access/moderators.ts";
import { findArena } from "../../directory.ts";
import { HttpError } from "../../http_error.ts";
import { readJson } from "../bodies.ts";
import type { RouteServices } from "./services.ts";

const INVITE = v.object({ name: v.optional(v.string("text")) });

function summaryOf({ id, name, createdAt }: Moderator): ModeratorSummary {
  return { id, name, createdAt };
}

/** The routes by which the host makes and revokes moderators' links. */
export function addModeratorRoutes(router: Router, { arenas, access }: RouteServices): void {
  const listIn = (id: string) => findArena(arenas, id).labels.moderators ?? [];
  const own = (request: Request, id: string) => (access.requireHost(request), listIn(id));
  let queue: Promise<unknown> = Promise.resolve();
  /** One at a time, or a new link could bring back one that is being revoked. */
  const change = (id: string, edit: (list: readonly Moderator[]) => readonly Moderator[]) => {
    const changed = queue.then(() => arenas.relabel(id, { moderators: edit(listIn(id)) }));
    queue = changed.catch(() => {});
    return changed;
  };

  router.get("/api/arenas/:id/moderators", ({ params: { id }, request, response }) => {
    response.body = own(request, id).map(summaryOf);
  });
  router.post("/api/arenas/:id/moderators", async ({ params: { id }, request, response }) => {
    own(request, id);
    const { name = "" } = await readJson(request, INVITE, { optional: true });
    const { moderator, token } = newModerator(cleanName(name) || "Moderator");
    await change(id, (list) => {
      if (list.length < MAX_MODERATORS) return [...list, moderator];
      const message = `An arena has at most ${MAX_MODERATORS} moderators. Revoke a link first.`;
      throw new InputError(message, "too_large");
    });
    response.body = { ...summaryOf(moderator), token };
    response.status = 201;
  });
  router.delete("/api/arenas/:id/moderators/:moderator", async ({ params, request, response }) => {
    own(request, params.id);
    await change(params.id, (list) => {
      const rest = list.filter(({ id }) => id !== params.moderator);
      if (rest.length < list.length) return rest;
      throw new HttpError(404, "not_found", `There is no moderator ${quote(params.moderator)}.`);
    });
    response.status = 204;
  });
}
