import { Router } from "@oakserver/oak";
import { addCupRoutes } from "./cups.ts";
import { addHostingRoutes } from "./hosting.ts";
import { addLessonRoutes } from "./lessons.ts";
import { addModeratorRoutes } from "./moderators.ts";
import { addNetworkRoutes } from "./network.ts";
import { addPlayerRoutes } from "./players.ts";
import { addRecordingRoutes } from "./recordings.ts";
import { addResultRoutes } from "./results.ts";
import { addServerRoutes } from "./server.ts";
import type { RouteServices } from "./services.ts";
import { addWatchingRoutes } from "./watching.ts";

/** The HTTP API, as docs/reference/api.md describes it. */
export function createRouter(services: RouteServices): Router {
  const router = new Router();
  addServerRoutes(router, services);
  addNetworkRoutes(router, services);
  addWatchingRoutes(router, services);
  addHostingRoutes(router, services);
  addPlayerRoutes(router, services);
  addModeratorRoutes(router, services);
  addResultRoutes(router, services);
  addLessonRoutes(router, services);
  addCupRoutes(router, services);
  addRecordingRoutes(router, services);
  return router;
}
