/** All that the front asks of arenas. Where and how they run is none of its business. */
import type { IncomingHttpHeaders } from "node:http";
import type { Middleware, Request } from "@oakserver/oak";
import { quote } from "../../shared/engine/errors.ts";
import type { Arenas } from "../arena/arenas.ts";
import type { LiveArena } from "../arena/live_arena.ts";
import type { Access } from "./access.ts";
import { HttpError } from "./http_error.ts";

/** What a session needs of an arena, which may be another server's. */
export type Stage = Pick<LiveArena, "card" | "fanout" | "guests" | "seats" | "submit" | "stir">;

export type Room = Stage & Pick<LiveArena, "asleep" | "failure" | "ask">;

/** The arenas of other servers. */
export interface Elsewhere {
  /** Answers the requests that are for them, and passes the others on. */
  readonly routes: Middleware;
  /** False if there is surely no such arena. */
  mayHave(id: string): boolean;
  /** Whether a request may know of an arena. */
  shows(id: string, request: Request): boolean;
  isHostsBrowser(headers: IncomingHttpHeaders): boolean;
  /** An arena, and who may enter it. Throws a 404 or a 503. */
  open(id: string): Promise<{ arena: Stage; access: Access }>;
  /** Finishes what is under way, and tells the guests to come back. */
  close(): Promise<void>;
}

export interface Venue
  extends Pick<Arenas, "has" | "broken" | "storageTrouble" | "history" | "span" | "results"> {
  get(id: string): Room | undefined;
  list(): Room[];
  create(...order: Parameters<Arenas["create"]>): Promise<Room>;
  relabel(...order: Parameters<Arenas["relabel"]>): Promise<unknown>;
  reset(...order: Parameters<Arenas["reset"]>): Promise<unknown>;
  delete(id: string): Promise<unknown>;
  close(): Promise<unknown>;
}

export function noSuchArena(id: string): HttpError {
  return new HttpError(404, "not_found", `There is no arena ${quote(id)}.`);
}

/** The arena with this id. Throws a 404 if there is none that runs. */
export function findRoom(
  arenas: Pick<Venue, "get"> & Partial<Pick<Venue, "broken">>,
  id: string,
): Room {
  const arena = arenas.get(id);
  if (arena !== undefined) return arena;
  if (!arenas.broken?.().some(({ card }) => card.id === id)) throw noSuchArena(id);
  const message = `The arena ${quote(id)} cannot run. Its host can see why in the lobby.`;
  throw new HttpError(404, "cannot_run", message);
}
