import type { Request, Router } from "@oakserver/oak";
import * as v from "valibot";
import { quote } from "../../../shared/engine/errors.ts";
import type { PlayerList } from "../../../shared/protocol/api.ts";
import { cleanName } from "../../../shared/rules/names.ts";
import type { RunningArena } from "../../../shared/runtime/running_arena.ts";
import { findArena } from "../../directory.ts";
import { HttpError } from "../../http_error.ts";
import { readJson } from "../bodies.ts";
import { order, type RouteServices } from "./services.ts";

const RENAME = v.object({ name: v.string("text") });

const PURGE = v.object({
  from: v.pipe(
    v.number("a player's id"),
    v.safeInteger("a player's id"),
    v.minValue(1, "a player's id"),
  ),
});

function readPlayer(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new HttpError(404, "no_such_player", `There is no player ${quote(text)}.`);
}

async function list(arena: RunningArena): Promise<PlayerList> {
  const bans = await arena.ask({ type: "bans" });
  return { players: [...arena.mirror.roster.players.values()], bans };
}

/** The routes by which the host sees to players. Each answers with the list as it then is. */
export function addPlayerRoutes(router: Router, { arenas, access }: RouteServices): void {
  const own = (
    request: Request,
    id: string,
  ) => (access.requireHost(request), findArena(arenas, id));

  router.get("/api/arenas/:id/players", async ({ params, request, response }) => {
    response.body = await list(own(request, params.id));
  });
  router.patch("/api/arenas/:id/players/:player", async ({ params, request, response }) => {
    const arena = own(request, params.id);
    const player = readPlayer(params.player);
    const name = cleanName((await readJson(request, RENAME)).name);
    await order(arena, { type: "rename", player, name, byHost: true });
    response.body = await list(arena);
  });
  for (const verb of ["kick", "ban"] as const) {
    router.post(`/api/arenas/:id/players/:player/${verb}`, async (context) => {
      const arena = own(context.request, context.params.id);
      const player = readPlayer(context.params.player);
      await order(arena, { type: "expel", player, ban: verb === "ban" });
      arena.seats.get(player)?.dismiss(verb === "ban" ? "banned" : "kicked");
      context.response.body = await list(arena);
    });
  }
  router.post("/api/arenas/:id/purge", async ({ params, request, response }) => {
    const arena = own(request, params.id);
    const { from } = await readJson(request, PURGE);
    await order(arena, { type: "purge", from });
    for (const [player, seat] of [...arena.seats]) if (player >= from) seat.dismiss("kicked");
    response.body = await list(arena);
  });
  router.delete("/api/arenas/:id/bans/:player", async ({ params, request, response }) => {
    const arena = own(request, params.id);
    await order(arena, { type: "pardon", player: readPlayer(params.player) });
    response.body = await list(arena);
  });
}
