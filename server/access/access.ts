import { randomBytes } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import type { Request } from "@oakserver/oak";
import type { Visibility } from "../../shared/protocol/messages.ts";
import type { ArenaLabels, Moderator } from "../../shared/runtime/journal.ts";
import { HttpError } from "../http_error.ts";
import type { Caller } from "./caller.ts";
import { GATEWAY_LIMITS, guessRules } from "./limits.ts";
import { moderatorOf } from "./moderators.ts";
import { PasscodeHasher, passOf, sameSecret, sign } from "./passcode_hasher.ts";
import { detailsOf } from "./request_details.ts";
import { Throttle } from "./throttle.ts";

/** What says who may see an arena or a recording. */
export interface Guarded {
  readonly visibility: Visibility;
  readonly lock: string | null;
}

const COOKIE = "hoik_priority";

export const PASSCODE_REFUSALS = {
  passcode_required: { status: 401, message: "This needs a passcode." },
  wrong_passcode: { status: 403, message: "That is not the passcode." },
  too_many_guesses: {
    status: 429,
    message: "Too many wrong passcodes have come from here. Try again in a moment, " +
      "or use the host's link or QR code.",
  },
} as const;

export type AccessDecision = "open" | keyof typeof PASSCODE_REFUSALS;

export interface AccessOptions {
  readonly token: string;
  /** Wrong passcodes a minute from one address. @default 60 */
  readonly guessRate?: number;
  /** Told the reason of each refusal. */
  readonly onRefusal?: (reason: string) => void;
}

/** Enough to know the host by, but not to pose as them. */
export interface HostProof {
  /** The value of the host's cookie, which also salts the digest. */
  readonly priority: string;
  /** Of the token. */
  readonly digest: string;
}

function proofOf(token: string): HostProof {
  const priority = randomBytes(16).toString("hex");
  return { priority, digest: sign(priority, token) };
}

/** The token in an `Authorization` header. */
export function bearer(header: string | null | undefined): string | undefined {
  return /^Bearer +(.+)$/i.exec(header ?? "")?.[1];
}

/** The passcode or pass in a `Hoik-Passcode` header. */
export function passcodeIn(headers: IncomingHttpHeaders): string | undefined {
  const given = headers["hoik-passcode"]?.toString();
  try {
    return given && decodeURIComponent(given);
  } catch {
    // Typed as it is, with a per cent sign in it.
    return given;
  }
}

/** Decides who is the host, and who gets past a passcode. */
export class Access {
  proof: HostProof;
  /** Called when the token has been replaced. */
  onReplace?: () => void;
  readonly #locks = new PasscodeHasher();
  readonly #guesses: Throttle;
  readonly #guessRate: number;
  readonly #onRefusal: AccessOptions["onRefusal"];

  constructor({ token, guessRate = GATEWAY_LIMITS.guessRate, onRefusal }: AccessOptions) {
    this.proof = proofOf(token);
    this.#guessRate = guessRate;
    this.#guesses = new Throttle(guessRules(guessRate));
    this.#onRefusal = onRefusal;
  }

  /** From now on only this token is the host's. */
  replaceToken(token: string): void {
    this.proof = proofOf(token);
    this.onReplace?.();
  }

  /**
   * A browser cannot send the token when it loads the page or opens a socket, so the host's gets
   * this cookie. It lifts the limits on rates and sockets, and opens nothing.
   */
  get priorityCookie(): string {
    return `${COOKIE}=${this.proof.priority}; Path=/; HttpOnly; SameSite=Strict`;
  }

  /** Whether a request carries the token or that cookie. */
  isHostsBrowser({ authorization, cookie = "" }: IncomingHttpHeaders): boolean {
    const given = new RegExp(`\\b${COOKIE}=(\\w+)`).exec(cookie)?.[1];
    return this.isToken(bearer(authorization)) || !!given && sameSecret(given, this.proof.priority);
  }

  isToken(given: string | undefined): boolean {
    const { priority, digest } = this.proof;
    return given !== undefined && sameSecret(sign(priority, given), digest);
  }

  isHost({ headers }: Request): boolean {
    return this.isToken(bearer(headers.get("Authorization")));
  }

  /** Throws a 401 unless the request carries the host token. */
  requireHost(request: Request): void {
    if (this.isHost(request)) return;
    this.#onRefusal?.("unauthorized");
    throw new HttpError(401, "unauthorized", "Only the host may do that: send the host token.");
  }

  /**
   * The arena's moderator who sent a request, or null for the host. Throws a 401 for anyone else.
   *
   * @param labels Undefined if there is no such arena, which only the host may learn.
   */
  requireModerator(request: Request, labels: ArenaLabels | undefined): Moderator | null {
    if (this.isHost(request)) return null;
    const moderator = labels && moderatorOf(labels, bearer(request.headers.get("Authorization")));
    if (moderator !== undefined) return moderator;
    this.#onRefusal?.("unauthorized");
    const message = "Only the host or a moderator of this arena may do that: send their token.";
    throw new HttpError(401, "unauthorized", message);
  }

  /** The `lock` to store for a passcode. Each call gives another, and so other passes. */
  lock(passcode: string): Promise<string> {
    return this.#locks.make(passcode);
  }

  /** What is accepted in place of the passcode, or null if there is none. */
  passFor({ lock }: Guarded): string | null {
    return lock === null ? null : passOf(lock);
  }

  /** Whether there is no passcode, or `given` is something that cannot be guessed and opens it. */
  opensAtOnce({ visibility, lock }: Guarded, given: string | undefined): boolean {
    if (visibility !== "passcode" || this.isToken(given)) return true;
    return lock !== null && given !== undefined && sameSecret(given, passOf(lock));
  }

  /**
   * Tries a passcode or a pass. A right passcode needs a turn just as a wrong one does, so a
   * guesser who takes silence for an answer still learns of only one guess in each turn.
   */
  async judge(caller: Caller, labels: Guarded, given: string | undefined): Promise<AccessDecision> {
    if (this.opensAtOnce(labels, given)) return "open";
    return given ? await this.guess(caller, labels, given) : "passcode_required";
  }

  /** Tries what may be a guess, in its turn. */
  protected async guess(caller: Caller, labels: Guarded, given: string): Promise<AccessDecision> {
    let right = false;
    const judged = await this.#guesses.turn(caller, async () => {
      right = labels.lock !== null && await this.#locks.opens(labels.lock, given);
      return !right;
    });
    return !judged ? "too_many_guesses" : right ? "open" : "wrong_passcode";
  }

  /** Throws a 401, 403 or 429 unless the request may see what has these labels. */
  async admit(request: Request, labels: Guarded): Promise<void> {
    await this.exchange(request, labels, passcodeIn(detailsOf(request).incoming.headers));
  }

  /** The pass for a passcode, or null if none is needed. Throws as `admit` does. */
  async exchange(request: Request, labels: Guarded, passcode?: string): Promise<string | null> {
    const verdict = this.isHost(request)
      ? "open"
      : await this.judge(detailsOf(request).caller, labels, passcode);
    if (verdict === "open") return this.passFor(labels);
    this.#onRefusal?.(verdict);
    const { status, message } = PASSCODE_REFUSALS[verdict];
    throw new HttpError(status, verdict, message, Math.ceil(120 / this.#guessRate));
  }
}
