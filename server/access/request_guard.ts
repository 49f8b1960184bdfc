import type { IncomingMessage } from "node:http";
import { HttpError } from "../http_error.ts";
import type { Telemetry } from "../telemetry.ts";
import type { Access } from "./access.ts";
import type { Caller } from "./caller.ts";
import { ConnectionLimiter } from "./connection_limiter.ts";
import { type GatewayLimits, requestRules } from "./limits.ts";
import { Throttle } from "./throttle.ts";

/** What every request passes first, whether it is for the page, the API or a socket. */
export class RequestGuard {
  readonly limiter: ConnectionLimiter;
  readonly #requests: Throttle;
  readonly #access: Pick<Access, "isHostsBrowser">;
  readonly #telemetry: Telemetry;
  readonly #refusal: string;

  constructor(
    limits: GatewayLimits,
    services: { access: Pick<Access, "isHostsBrowser">; telemetry: Telemetry },
  ) {
    const rules = requestRules(limits.requestRate);
    this.limiter = new ConnectionLimiter(limits);
    this.#requests = new Throttle(rules);
    this.#access = services.access;
    this.#telemetry = services.telemetry;
    this.#refusal = `Send at most ${rules.connection.perSecond} requests a second on one ` +
      `connection, and ${limits.requestRate} from one address.`;
  }

  /**
   * Waits for a request's turn, and resolves to whether it is the host's, whom nothing limits.
   * Throws a 429 if it gets no turn.
   */
  async pass({ headers }: Pick<IncomingMessage, "headers">, caller: Caller): Promise<boolean> {
    if (this.#access.isHostsBrowser(headers)) {
      this.limiter.release(caller.line);
      return true;
    }
    this.limiter.touch(caller);
    if (await this.#requests.turn(caller)) return false;
    this.#telemetry.refusal("too_many_requests");
    throw new HttpError(429, "too_many_requests", this.#refusal);
  }
}
