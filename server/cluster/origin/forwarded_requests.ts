/** What a server does for the callers of a relay: it answers requests and judges passcodes. */
import { type Duplex, PassThrough, Readable } from "node:stream";
import type { Caller } from "../../access/caller.ts";
import { ROUND_MS } from "../../access/limits.ts";
import type { Gateway } from "../../gateway.ts";
import { REQUEST_ROUNDS } from "../../http/server.ts";
import type { BodyStreams } from "../bus/body_streams.ts";
import type { Bus } from "../bus/bus.ts";
import type { RemoteCaller } from "../bus/messages.ts";

/** Connections whose rates are remembered. One that is forgotten is still held to its address's. */
const MOST_LINES = 4096;
/** A body comes four times as much at once as a route waits for. */
const PATIENCE_MS = 5 * REQUEST_ROUNDS * ROUND_MS;

/** @param onChange Called before the answer to a request that may have changed something. */
export function serveForwardedRequests(
  bus: Bus,
  bodies: BodyStreams,
  gateway: Gateway,
  onChange: () => void,
): void {
  const lines = new Map<string, Duplex>();
  const callerOf = (far: RemoteCaller, relay: string): Caller => {
    const name = `${relay} ${far.line}`;
    const line = lines.get(name) ?? new PassThrough();
    lines.delete(name);
    if (lines.set(name, line).size > MOST_LINES) lines.delete(lines.keys().next().value!);
    return { ...far, line };
  };

  bus.on("judge", ({ caller, card: labels, given }, relay) => {
    return gateway.access.judge(callerOf(caller, relay), labels, given);
  });
  bus.on("http", async ({ method, url, headers, caller, spool: upload }, relay) => {
    const body = upload === undefined ? [] : bodies.pull(relay, upload);
    const rawHeaders = Object.entries(headers).flat();
    // A route sees that a body broke off by the stream's end.
    const stream = Readable.from(body, { objectMode: false }).on("error", () => {});
    const response = await gateway.answer({
      incoming: Object.assign(stream, { method, url, headers, rawHeaders }),
      caller: callerOf(caller, relay),
      patienceMs: PATIENCE_MS,
      forwarded: true,
    }).finally(() => stream.destroy());
    if (response.ok && !["GET", "HEAD"].includes(method)) onChange();
    const spool = bodies.offer(response.body ?? Readable.from([]));
    const { status } = response;
    return { status, headers: [...response.headers], spool, ...await bodies.take(spool) };
  });
}
