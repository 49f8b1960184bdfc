import { CLOSE } from "../protocol/messages.ts";

/** The registered close code that asks a client to try again later. */
const TRY_AGAIN = 1013;

export const CROWDED = "The server is crowded, and this connection gave way. Try again.";

/** Why a run ends: for good, for a new world from the host, or to go on after a stop or a fault. */
export type Ending = "closed" | "reset" | "restarting";

function closing(reason: string, code: number, message: string) {
  return { reason, code, message };
}

/** Why the server may end a client's connection, and what it tells them. */
export const CLOSE_REASONS = {
  closed: closing("arena_closed", CLOSE.arena_closed, "This arena has been closed."),
  replaced: closing("replaced", CLOSE.replaced, "You are playing somewhere else now."),
  kicked: closing("kicked", CLOSE.kicked, "The host has taken you out of the game."),
  banned: closing("banned", CLOSE.banned, "The host has banned you from playing here."),
  relocked: closing("passcode_required", CLOSE.passcode, "The host has set a passcode."),
  rotated: closing("rotated", TRY_AGAIN, "Others are waiting, so you are back in the queue."),
  crowded: closing("crowded", TRY_AGAIN, CROWDED),
  too_many_joins: closing("too_many_joins", TRY_AGAIN, "Too many joins at once. Try again."),
};

export type CloseReason = keyof typeof CLOSE_REASONS;
