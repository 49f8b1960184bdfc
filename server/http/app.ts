import { Application, type Middleware, type Router } from "@oakserver/oak";
import { InputError } from "../../shared/engine/errors.ts";
import { withPlace } from "../../shared/models/model_file.ts";
import { ArenaClosed } from "../../shared/runtime/running_arena.ts";
import type { Access } from "../access/access.ts";
import { detailsOf } from "../access/request_details.ts";
import type { RequestGuard } from "../access/request_guard.ts";
import type { ArenaDirectory, RemoteDirectory } from "../directory.ts";
import { PAGE_FOLDER } from "../files.ts";
import { HttpError } from "../http_error.ts";
import { log } from "../log.ts";
import { serveAssets, SITE_PATH } from "./assets.ts";

const ARENA_ROUTE = /^\/api\/arenas\/([^/]+)/;

/** The static site starts its workers from sources that the page has loaded. */
function securityPolicy(path: string, frameOrigins: readonly string[]): string {
  return "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; " +
    "style-src 'self'; img-src 'self' data: blob:; media-src blob:; connect-src 'self'; " +
    `worker-src 'self'${path.startsWith(SITE_PATH) ? " blob:" : ""}; base-uri 'none'; ` +
    `form-action 'none'; frame-ancestors ${["'self'", ...frameOrigins].join(" ")}`;
}

const HEADERS = {
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "no-referrer",
  "Cache-Control": "no-store",
};

/** Any other `InputError` is a 400. */
const STATUSES: Readonly<Record<string, number>> = {
  not_found: 404,
  no_such_player: 404,
  id_taken: 409,
  no_game: 409,
  storage: 507,
};

function describe(error: unknown): HttpError {
  if (error instanceof HttpError) return error;
  if (error instanceof InputError) {
    return new HttpError(STATUSES[error.reason] ?? 400, error.reason, error.message);
  }
  if (error instanceof ArenaClosed) return new HttpError(404, "not_found", error.message);
  if (error instanceof URIError) return new HttpError(400, "bad_request", "The path is malformed.");
  log.error({ err: error }, "A request failed.");
  return new HttpError(500, "internal", "Something went wrong in the server.");
}

const frame: Middleware = async ({ response }, next) => {
  for (const [name, value] of Object.entries(HEADERS)) response.headers.set(name, value);
  try {
    await next();
  } catch (error) {
    const { status, reason, message, headers } = describe(withPlace(error));
    for (const [name, value] of Object.entries(headers)) response.headers.set(name, value);
    response.status = status;
    response.body = { reason, message };
  }
};

export interface AppServices {
  readonly arenas: ArenaDirectory;
  readonly remote?: RemoteDirectory;
  readonly access: Access;
  readonly guard: RequestGuard;
}

/** The page and the routes, with the headers and the shape of error that all answers share. */
export function createApp(
  router: Router,
  { arenas, remote, access, guard }: AppServices,
  frameOrigins: readonly string[] = [],
): Application {
  const secure: Middleware = ({ request, response }, next) => {
    const policy = securityPolicy(detailsOf(request).incoming.url ?? "", frameOrigins);
    response.headers.set("Content-Security-Policy", policy);
    return next();
  };
  const admit: Middleware = async ({ request, response }, next) => {
    const { incoming, caller } = detailsOf(request);
    await guard.pass(incoming, caller);
    const host = access.isHost(request);
    await next();
    if (host) response.headers.set("Set-Cookie", access.priorityCookie);
  };
  const awaitArena: Middleware = async ({ request }, next) => {
    const id = ARENA_ROUTE.exec(request.url.pathname)?.[1];
    if (id !== undefined) await arenas.loading?.(id);
    await next();
  };
  const exists = (id: string) => !!(arenas.get(id) ?? arenas.loading?.(id) ?? remote?.mayHave(id));
  const page = serveAssets(PAGE_FOLDER, exists);
  const app = new Application({ logErrors: false });
  app.use(secure, frame, admit, page, awaitArena);
  if (remote) app.use(remote.routes);
  app.use(router.routes(), ({ request, response }) => {
    const routes = [...router].filter(({ regexp }) => regexp.test(request.url.pathname));
    if (routes.length === 0) throw new HttpError(404, "not_found", "There is nothing here.");
    const allowed = routes.flatMap(({ methods }) => methods).join(", ");
    response.headers.set("Allow", allowed);
    throw new HttpError(405, "method_not_allowed", `This address takes ${allowed}.`);
  });
  return app;
}
