import type { RecordingSummary } from "../../shared/recording/summary.ts";
import { backend } from "./backend.ts";
import { headersFor } from "./credentials.ts";

/** A refusal, or with status 0 a server that could not be reached. */
export interface Refusal {
  readonly ok: false;
  readonly status: number;
  readonly reason: string;
  readonly message: string;
}

/** An HTTP answer. */
export type Reply<T> = { readonly ok: true; readonly body: T } | Refusal;

/** The wait before a read that failed is made again. */
export const RETRY_MS = 2000;
const TIMEOUT_MS = 10_000;
/** A change may have to build a large world before it is answered. */
const CHANGE_TIMEOUT_MS = 120_000;
/** For work on a recording, which may take minutes and has a time limit on the server. */
export const PATIENTLY: RequestInit = { signal: null };

/** A refusal that the page makes by itself. */
export function refusal(message: string, reason = "invalid"): Refusal {
  return { ok: false, status: 0, reason, message };
}

async function ask<T>(
  path: string,
  init: RequestInit,
  read: (response: Response) => Promise<T>,
): Promise<Reply<T>> {
  try {
    const headers = { ...headersFor(path), ...init.headers };
    const response = await backend.fetch(path, { ...init, headers });
    if (response.ok) return { ok: true, body: await read(response) };
    const { status } = response;
    const body = await response.json().catch(() => null);
    const message = body?.message ?? `The server answered with status ${status}.`;
    return { ok: false, status, reason: body?.reason ?? "unknown", message };
  } catch {
    return refusal("The server cannot be reached.", "unreachable");
  }
}

/**
 * Calls the server's HTTP API by a path relative to the page, with the host token or the pass if
 * the page has one. Never throws.
 */
export function call<T>(path: string, init: RequestInit = {}): Promise<Reply<T>> {
  const signal = AbortSignal.timeout?.(init.method === undefined ? TIMEOUT_MS : CHANGE_TIMEOUT_MS);
  // A body that is cut off counts as no answer at all.
  const read = async (response: Response) => JSON.parse(await response.text() || "null");
  return ask(path, { signal, ...init }, read);
}

/** As `call`, with a JSON body. */
export function send<T>(
  method: string,
  path: string,
  body: object = {},
  init: RequestInit = {},
): Promise<Reply<T>> {
  const headers = { "Content-Type": "application/json" };
  return call(path, { method, headers, body: JSON.stringify(body), ...init });
}

/** Puts a recording's file on the server, however slow the line. */
export function uploadRecording(body: Blob): Promise<Reply<RecordingSummary>> {
  const headers = { "Content-Type": "application/octet-stream" };
  return call("api/recordings", { method: "POST", headers, body, ...PATIENTLY });
}

/** As `call`, for a file, which may take as long as it needs. */
export function fetchFile(path: string, init: RequestInit = {}): Promise<Reply<Blob>> {
  return ask(path, init, (response) => response.blob());
}

/** Whether the server was too busy or out of reach, so that the same request may work later. */
export function isTransient({ status }: Refusal): boolean {
  return status === 0 || status >= 429;
}

/** Whether a request was refused for want of the right passcode. */
export function needsPasscode({ reason }: { readonly reason: string }): boolean {
  return ["passcode_required", "wrong_passcode", "too_many_guesses"].includes(reason);
}

/** The path of an arena in the API. */
export function arenaPath(id: string): string {
  return `api/arenas/${encodeURIComponent(id)}`;
}

/** The path of a recording in the API. */
export function recordingPath(id: string): string {
  return `api/recordings/${encodeURIComponent(id)}`;
}
