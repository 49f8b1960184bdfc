import type { Request, Router } from "@oakserver/oak";
import * as v from "valibot";
import type { NetworkStatus } from "../../../shared/protocol/api.ts";
import { detailsOf } from "../../access/request_details.ts";
import { HttpError } from "../../http_error.ts";
import { isLoopback } from "../addresses.ts";
import { readJson } from "../bodies.ts";
import type { RouteServices } from "./services.ts";

const CHANGE = v.object({ open: v.boolean("true or false") });

/** Whether a request is from this computer, through no proxy or relay, and from no foreign page. */
function isFromHere(request: Request): boolean {
  const { caller, forwarded, incoming: { headers } } = detailsOf(request);
  const { host = "", origin } = headers;
  const loopback = isLoopback(caller.address) || caller.address === "0:0:0:0::/64";
  return loopback && !forwarded && !("x-forwarded-for" in headers || "forwarded" in headers) &&
    isLoopback(host.replace(/:\d+$/, "")) && (origin === undefined || origin === `http://${host}`);
}

/** The routes behind "Let phones join". */
export function addNetworkRoutes(router: Router, { access, network }: RouteServices): void {
  const statusFor = (request: Request): NetworkStatus => {
    const status = network.status();
    return { ...status, switchable: status.switchable && isFromHere(request) };
  };
  router.get("/api/host/network", ({ request, response }) => {
    access.requireHost(request);
    response.body = statusFor(request);
  });
  router.put("/api/host/network", async ({ request, response }) => {
    access.requireHost(request);
    if (!network.status().switchable) {
      const message = "This server's --host, --public-url or --trust-proxy decides who reaches it.";
      throw new HttpError(409, "fixed_by_flags", message);
    }
    if (!isFromHere(request)) {
      const message = "Do that from the server's own page, on the computer that runs it.";
      throw new HttpError(403, "not_local", message);
    }
    await network.set((await readJson(request, CHANGE)).open);
    response.body = statusFor(request);
  });
}
