/** Decides which server a request is for, and answers here what need not trouble it. */
import type { Context, Middleware, Request } from "@oakserver/oak";
import type { ArenaSummary } from "../../../shared/protocol/api.ts";
import { decodeText } from "../../../shared/text/decode.ts";
import { detailsOf } from "../../access/request_details.ts";
import { noSuchArena } from "../../directory.ts";
import { readJson } from "../../http/bodies.ts";
import { PASSCODE } from "../../http/routes/watching.ts";
import { type Bus, unreachable } from "../bus/bus.ts";
import { type BufferedResponse, type Forwarder, respond } from "./forwarding.ts";
import type { Peer, Peers } from "./peers.ts";

/** What a server has itself, and so never asks another for. */
export interface LocalResources {
  hasArena(id: string): boolean;
  hasRecording(id: string): boolean;
}

/** What routing needs of the cluster. */
interface ClusterView {
  readonly bus: Bus;
  readonly peers: Peers;
  readonly forwarder: Forwarder;
  /** Null for a relay. */
  readonly own: LocalResources | null;
  locate(id: string): Promise<Peer | undefined>;
}

const ROUTE = /^\/api\/(arenas|recordings|host|lessons)(?:\/([^/]+)(.*?))?\/?$/;
const KEEP_MS = 1000;
const LARGE_BYTES = 50_000;
/** A small answer is always fresh, so that a player finds in it what they have just placed. */
const bySize = (bytes: number): number => bytes < LARGE_BYTES ? 0 : KEEP_MS;

/** The reads whose answers callers share, and how long one of a size is reused. */
const SHARED_READS: ReadonlyMap<string, (bytes: number) => number> = new Map([
  ["/state", bySize],
  ["/thumbnail", () => KEEP_MS],
  ["/history", bySize],
  ["/scenario", bySize],
  ["/scenario?state=1", bySize],
]);

function listIn<T>({ status, bytes }: BufferedResponse): T[] {
  return status === 200 ? JSON.parse(decodeText(bytes)) : [];
}

/** The server for what is about no one arena: the caller's own if they are a host. */
function homeOf({ peers }: ClusterView, request: Request): Peer {
  const live = peers.live();
  if (live.length === 0) throw unreachable();
  return live.find(({ access }) => access.isHost(request)) ?? live[0];
}

async function arenasOf(
  cluster: ClusterView,
  request: Request,
  peer: Peer,
): Promise<ArenaSummary[]> {
  if (peer.access.isHost(request)) {
    const all = listIn<ArenaSummary>(await cluster.forwarder.fetch(request, peer));
    return all.filter(({ id }) => peer.arenas.has(id));
  }
  return [...peer.arenas.values()].filter(({ card: labels }) => labels.visibility === "public")
    .map(({ summary }) => summary);
}

async function recordingsOf({ forwarder }: ClusterView, request: Request, peer: Peer) {
  return listIn<{ id: string }>(
    peer.access.isHost(request)
      ? await forwarder.fetch(request, peer)
      // Never reused, since a recording leaves the list the moment that its arena is locked.
      : await forwarder.share(peer, "/api/recordings", null, () => 0),
  );
}

async function serveArena(cluster: ClusterView, context: Context, id: string, rest: string) {
  const { request, response } = context;
  const peer = await cluster.locate(id);
  if (peer === undefined) throw noSuchArena(id);
  const { access } = peer;
  const announced = peer.arenas.get(id);
  if (announced === undefined || access.isHost(request)) {
    return await cluster.forwarder.forward(context, peer);
  }
  const { card: labels, summary } = announced;
  if (request.method === "POST" && rest === "/pass") {
    const { passcode } = await readJson(request, PASSCODE, { optional: true });
    response.body = { pass: await access.exchange(request, labels, passcode) };
    return;
  }
  const read = rest + request.url.search;
  const keepMs = SHARED_READS.get(read);
  if (request.method !== "GET" || (rest !== "" && keepMs === undefined)) {
    return await cluster.forwarder.forward(context, peer);
  }
  await access.admit(request, labels);
  // The passcode may have changed while this one waited to be tried.
  if (peer.arenas.get(id)?.card.lock !== labels.lock) return serveArena(cluster, context, id, rest);
  if (keepMs === undefined) return void (response.body = summary);
  const url = `/api/arenas/${id}${read}`;
  respond(context, await cluster.forwarder.share(peer, url, access.passFor(labels), keepMs));
}

async function ownerOfRecording(
  { bus, peers }: ClusterView,
  recording: string,
): Promise<Peer | undefined> {
  const live = peers.live();
  const has = await Promise.all(
    live.map(({ node }) => bus.ask(node, "hasRecording", recording).catch(() => false)),
  );
  return live[has.indexOf(true)];
}

/** Comes before the process's own routes, which get what is its own. */
export function routeAcross(cluster: ClusterView): Middleware {
  const { peers, forwarder, own } = cluster;
  return async (context, next) => {
    const { request, response } = context;
    const [, kind, given, rest] = ROUTE.exec(request.url.pathname) ?? [];
    if (kind === undefined || detailsOf(request).forwarded) return await next();
    const id = given && decodeURIComponent(given);

    if (kind !== "host" && kind !== "lessons" && id === undefined && request.method === "GET") {
      if (own !== null) await next();
      else if (peers.live().length === 0) throw unreachable();
      const listOf = kind === "arenas" ? arenasOf : recordingsOf;
      const lists = await Promise.all(
        peers.live().map((peer) => listOf(cluster, request, peer).catch(() => [])),
      );
      const others = lists.flat().filter(({ id }) => kind !== "arenas" || !own?.hasArena(id));
      response.body = [...response.body as object[] ?? [], ...others];
      return;
    }
    if (kind === "arenas" && id !== undefined && !own?.hasArena(id)) {
      return await serveArena(cluster, context, id, rest);
    }
    const elsewhere = kind === "recordings" && id !== undefined && !own?.hasRecording(id);
    const owner = elsewhere ? await ownerOfRecording(cluster, id) : undefined;
    if (owner === undefined && own !== null) return await next();
    await forwarder.forward(context, owner ?? homeOf(cluster, request));
  };
}
