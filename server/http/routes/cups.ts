import type { Request, Router } from "@oakserver/oak";
import * as v from "valibot";
import { readNumber } from "../../../shared/engine/params.ts";
import { DEFAULT_CUP } from "../../../shared/protocol/cup.ts";
import { MAX_CUP_ROUNDS } from "../../../shared/rules/settings.ts";
import { findArena } from "../../directory.ts";
import { readJson } from "../bodies.ts";
import { forgetReads } from "../read_cache.ts";
import type { RouteServices } from "./services.ts";

const ORDER = v.object({
  rounds: v.optional(v.number("a number")),
  breakSeconds: v.optional(v.number("a number")),
});

/** The routes by which the host starts, follows and stops a cup. */
export function addCupRoutes(router: Router, { arenas, access }: RouteServices): void {
  const own = (request: Request, id: string) => {
    access.requireHost(request);
    findArena(arenas, id);
    return arenas.cupIn(id);
  };
  const changed = (id: string) => {
    forgetReads(findArena(arenas, id));
    return { cup: arenas.cupIn(id).report };
  };

  router.get("/api/arenas/:id/cup", ({ params: { id }, request, response }) => {
    response.body = { cup: own(request, id).report };
  });
  router.put("/api/arenas/:id/cup", async ({ params: { id }, request, response }) => {
    const runner = own(request, id);
    const { rounds = DEFAULT_CUP.rounds, breakSeconds } = await readJson(
      request,
      ORDER,
      { optional: true },
    );
    readNumber("rounds", rounds, { kind: "integer", min: 1, max: MAX_CUP_ROUNDS });
    await runner.start({ rounds, breakSeconds });
    response.body = changed(id);
  });
  router.delete("/api/arenas/:id/cup", async ({ params: { id }, request, response }) => {
    await own(request, id).stop();
    response.body = changed(id);
  });
}
