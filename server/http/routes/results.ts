import type { Request, Router } from "@oakserver/oak";
import { resultsCsv } from "../../../shared/arena/results_report.ts";
import { readNumber } from "../../../shared/engine/params.ts";
import type { ResultsReport } from "../../../shared/protocol/api.ts";
import { findArena, noSuchArena } from "../../directory.ts";
import { order, type RouteServices } from "./services.ts";

const ROUND_NUMBERS = { kind: "integer", min: 1, max: Number.MAX_SAFE_INTEGER } as const;

/** The routes by which the host reads and deletes an arena's results. */
export function addResultRoutes(router: Router, { arenas, access }: RouteServices): void {
  const read = (request: Request, id: string): Promise<ResultsReport> => {
    access.requireHost(request);
    if (!arenas.has(id)) throw noSuchArena(id);
    const before = request.url.searchParams.get("before") ?? ROUND_NUMBERS.max;
    return arenas.archive.results(id, readNumber("before", before, ROUND_NUMBERS));
  };

  router.get("/api/arenas/:id/results", async ({ params, request, response }) => {
    response.body = await read(request, params.id);
  });
  router.get("/api/arenas/:id/results.csv", async ({ params, request, response }) => {
    response.body = resultsCsv(await read(request, params.id));
    response.headers.set("Content-Type", "text/csv; charset=utf-8");
    response.headers.set("Content-Disposition", `attachment; filename="${params.id}-results.csv"`);
  });
  router.delete("/api/arenas/:id/results", async ({ params, request, response }) => {
    access.requireHost(request);
    await order(findArena(arenas, params.id), { type: "eraseResults" });
    response.status = 204;
  });
}
