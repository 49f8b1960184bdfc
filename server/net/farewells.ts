import { CLOSE } from "../../shared/protocol/messages.ts";
import { CROWDED } from "./occupancy.ts";

/** The registered close code that asks a client to try again later. */
const TRY_AGAIN = 1013;

function farewell(reason: string, code: number, message: string) {
  return { reason, code, message };
}

/** Why the server may end a client's stay, and what it tells them. */
export const FAREWELLS = {
  closed: farewell("arena_closed", CLOSE.arena_closed, "This arena has been closed."),
  replaced: farewell("replaced", CLOSE.replaced, "You are playing somewhere else now."),
  kicked: farewell("kicked", CLOSE.kicked, "The host has taken you out of the game."),
  banned: farewell("banned", CLOSE.banned, "The host has banned you from playing here."),
  relocked: farewell("passcode_required", CLOSE.passcode, "The host has set a passcode."),
  crowded: farewell("crowded", TRY_AGAIN, CROWDED),
  too_many_joins: farewell("too_many_joins", TRY_AGAIN, "Too many joins at once. Try again."),
};

export type Farewell = keyof typeof FAREWELLS;
