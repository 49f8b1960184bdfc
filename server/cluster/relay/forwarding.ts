import { Buffer } from "node:buffer";
import { setTimeout as delay } from "node:timers/promises";
import type { Context, Request } from "@oakserver/oak";
import { detailsOf } from "../../access/request_details.ts";
import { streamBody } from "../../http/bodies.ts";
import type { BodyStreams } from "../bus/body_streams.ts";
import { type Bus, unreachable } from "../bus/bus.ts";
import type { ForwardedResponse } from "../bus/messages.ts";
import { type Peer, remoteCaller } from "./peers.ts";

/** All that a server's routes read. */
const HEADERS = [
  "authorization",
  "content-length",
  "content-type",
  "cookie",
  "hoik-passcode",
  "user-agent",
];
/** How long a server may take over a request, from the last of its body. A fork can be slow. */
const PATIENCE_MS = 180_000;
/** The least time between two fetches of an answer that callers share. */
const SPACING_MS = 200;

/** A response with all of its body. */
export type BufferedResponse = Pick<ForwardedResponse, "status" | "headers" | "bytes">;

interface SharedResponse {
  /** Whoever asks before `until` gets this. */
  readonly answer: Promise<BufferedResponse>;
  until: number;
}

export function respond({ response }: Context, { status, headers, bytes }: BufferedResponse): void {
  response.status = status;
  for (const [name, value] of headers) response.headers.set(name, value);
  if (bytes.length > 0) response.body = bytes;
}

/** Has other servers answer requests. */
export class Forwarder {
  readonly #bus: Bus;
  readonly #bodies: BodyStreams;
  readonly #shared = new Map<string, SharedResponse>();
  /** Requests that await their answers. */
  busy = 0;

  constructor(bus: Bus, bodies: BodyStreams) {
    this.#bus = bus;
    this.#bodies = bodies;
  }

  /** Sends a request on as its caller's, and the answer back. Bodies go as they are read. */
  async forward(context: Context, peer: Peer): Promise<void> {
    const answer = await this.#send(context.request, peer);
    respond(context, answer);
    if (answer.done) return;
    context.response.body = ReadableStream.from(this.#bodies.pull(peer.node, answer.spool, answer));
  }

  /** The answer that a server gives this caller. */
  async fetch(request: Request, peer: Peer): Promise<BufferedResponse> {
    return await this.#whole(peer, await this.#send(request, peer));
  }

  /**
   * An answer that is the same for all who may have it, so that a crowd costs the server no more
   * than one eager caller. It was asked for after this call, unless `keepMs` lets it be reused.
   */
  share(
    peer: Peer,
    url: string,
    pass: string | null,
    keepMs: (bytes: number) => number,
  ): Promise<BufferedResponse> {
    const name = `${peer.node} ${url} ${pass}`;
    const last = this.#shared.get(name);
    if (last !== undefined && performance.now() < last.until) return last.answer;
    const fetch = async (): Promise<BufferedResponse> => {
      await last?.answer.catch(() => {});
      if (last !== undefined) await delay(SPACING_MS);
      next.until = 0;
      const headers: Record<string, string> = pass === null ? {} : { "hoik-passcode": pass };
      const caller = { address: `relay ${this.#bus.name}`, kind: "", line: 0, shared: true };
      const asked = this.#bus.ask(peer.node, "http", { method: "GET", url, headers, caller });
      return await this.#whole(peer, await asked);
    };
    const next: SharedResponse = { until: Infinity, answer: Promise.resolve().then(fetch) };
    this.#shared.set(name, next);
    next.answer.then(({ status, bytes }) => status === 200 ? keepMs(bytes.length) : 0, () => 0)
      .then(async (ms) => {
        next.until = performance.now() + ms;
        await delay(Math.max(ms, SPACING_MS), undefined, { ref: false });
        if (this.#shared.get(name) === next) this.#shared.delete(name);
      });
    return next.answer;
  }

  async #send(request: Request, peer: Peer): Promise<ForwardedResponse> {
    if (!peer.live) throw unreachable();
    const { incoming: { method = "GET", url = "/", headers: all }, caller } = detailsOf(request);
    const headers = Object.fromEntries(
      HEADERS.flatMap((name) => all[name] === undefined ? [] : [[name, String(all[name])]]),
    );
    const patience = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const wait = () => {
      clearTimeout(timer);
      timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    };
    // The route that reads the body knows its limit.
    const spool = Number(all["content-length"]) > 0 || all["transfer-encoding"]
      ? this.#bodies.offer(streamBody(request, Infinity), wait)
      : undefined;
    wait();
    this.busy++;
    try {
      const far = { method, url, headers, caller: remoteCaller(caller), spool };
      return await this.#bus.ask(peer.node, "http", far, patience.signal);
    } finally {
      this.busy--;
      clearTimeout(timer);
      if (spool !== undefined) this.#bodies.drop(spool);
    }
  }

  async #whole(peer: Peer, answer: ForwardedResponse): Promise<BufferedResponse> {
    const chunks = await Array.fromAsync(this.#bodies.pull(peer.node, answer.spool, answer));
    return { ...answer, bytes: Buffer.concat(chunks) };
  }
}
