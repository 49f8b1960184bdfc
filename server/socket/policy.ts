import type { AccessPolicy } from "../../shared/runtime/session.ts";
import { type Access, PASSCODE_REFUSALS } from "../access/access.ts";
import type { Caller } from "../access/caller.ts";
import type { ConnectionLimiter } from "../access/connection_limiter.ts";
import { isSealed, keyOf, newSecret, resumeOf, secretOf } from "../access/identity.ts";
import { moderatorOf } from "../access/moderators.ts";
import type { Throttle } from "../access/throttle.ts";
import { HttpError } from "../http_error.ts";
import { log } from "../log.ts";

export interface PolicyServices {
  readonly access: Access;
  readonly limiter: ConnectionLimiter;
  /** Null for the host, who never waits. */
  readonly joins: Throttle | null;
  readonly votesPerAddress: number;
}

/**
 * The server's decisions about one socket.
 *
 * @param passcode A passcode, a pass or a token from the request, in case the hello has none.
 */
export function socketPolicy(
  caller: Caller,
  { access, limiter, joins, votesPerAddress }: PolicyServices,
  passcode: string | undefined,
): AccessPolicy {
  /** Whether they came with a moderator's token, which gets past a passcode only to watch. */
  let moderating = false;
  let playing = false;
  return {
    votesFrom: { address: caller.address, weight: votesPerAddress },
    async admit(labels, hello) {
      passcode = hello.passcode || passcode;
      moderating = moderatorOf(labels, passcode) !== undefined;
      if (moderating || isSealed(hello.resume, labels.lock, passcode)) return null;
      const reason = await access.judge(caller, labels, passcode);
      return reason === "open" ? null : { reason, message: PASSCODE_REFUSALS[reason].message };
    },
    stillAdmits(labels, relocked) {
      if (moderating && !playing ? moderatorOf(labels, passcode) : !relocked) return true;
      return access.opensAtOnce(labels, passcode);
    },
    refuseJoin({ visibility }) {
      if (!moderating || visibility !== "passcode") return null;
      return { reason: "spectator", message: "To play here, connect with the passcode." };
    },
    joinTurn: async () => joins === null || await joins.turn(caller),
    identify(resume) {
      const [old, fresh] = [resume === undefined ? undefined : secretOf(resume), newSecret()];
      return {
        returning: old === undefined ? undefined : keyOf(old),
        key: keyOf(fresh),
        resume: (returned, { lock }) => resumeOf(returned ? old! : fresh, lock, passcode),
      };
    },
    onActivity(activity) {
      playing = activity === "playing";
      limiter.mark(caller, activity);
    },
    onError(error) {
      if (!(error instanceof HttpError)) log.error({ err: error }, "A session failed.");
    },
  };
}
