/** Where the gateway finds arenas: in this process, or on other servers. */
import type { IncomingHttpHeaders } from "node:http";
import type { Middleware, Request } from "@oakserver/oak";
import { quote } from "../shared/engine/errors.ts";
import type { ArenaHandle } from "../shared/runtime/arena_handle.ts";
import type { ArenaLabels } from "../shared/runtime/journal.ts";
import type { RunningArena } from "../shared/runtime/running_arena.ts";
import type { Access } from "./access/access.ts";
import { HttpError } from "./http_error.ts";

/** The arenas of other servers. */
export interface RemoteDirectory {
  /** Answers the requests that are for them, and passes the others on. */
  readonly routes: Middleware;
  /** False if there is surely no such arena. */
  mayHave(id: string): boolean;
  /** Whether a request may know of an arena. */
  shows(id: string, request: Request): boolean;
  isHostsBrowser(headers: IncomingHttpHeaders): boolean;
  /** An arena, and who may enter it. Throws a 404 or a 503. */
  open(id: string): Promise<{ arena: ArenaHandle; access: Access }>;
  /** Finishes what is under way, and tells the clients to come back. */
  close(): Promise<void>;
}

/** This process's own arenas. A relay has none. */
export interface ArenaDirectory {
  get(id: string): RunningArena | undefined;
  /** If a stored arena is not back yet, resolves once it is, or is known not to run. */
  loading?(id: string): Promise<void> | undefined;
  /** Those that are stored but cannot run. */
  broken(): { labels: ArenaLabels }[];
  close(): Promise<void>;
}

export function noSuchArena(id: string): HttpError {
  return new HttpError(404, "not_found", `There is no arena ${quote(id)}.`);
}

/** The arena with this id. Throws a 404 if there is none that runs. */
export function findArena(
  arenas: ArenaDirectory,
  id: string,
): RunningArena {
  const arena = arenas.get(id);
  if (arena !== undefined) return arena;
  if (!arenas.broken().some(({ labels }) => labels.id === id)) throw noSuchArena(id);
  const message = `The arena ${quote(id)} cannot run. Its host can see why in the lobby.`;
  throw new HttpError(404, "cannot_run", message);
}
