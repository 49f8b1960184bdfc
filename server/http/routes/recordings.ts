/** The routes of recordings and forks. */
import type { Request, Router } from "@oakserver/oak";
import * as v from "valibot";
import { quote } from "../../../shared/engine/errors.ts";
import type { Fork } from "../../../shared/recording/fork.ts";
import {
  checkSize,
  MAX_RECORDING_BYTES,
  RECORDING_EXTENSION,
} from "../../../shared/recording/format.ts";
import { presentNames } from "../../../shared/recording/hidden_names.ts";
import { chooseStretch, keptHistory, readTick } from "../../../shared/recording/stretch.ts";
import type { RecordingSummary } from "../../../shared/recording/summary.ts";
import { fitTitle, readTitle } from "../../../shared/rules/titles.ts";
import type { Access, Guarded } from "../../access/access.ts";
import type { ArenaManager } from "../../arenas/arena_manager.ts";
import { findArena } from "../../directory.ts";
import { HttpError } from "../../http_error.ts";
import type { RecordingMetadata } from "../../recordings/metadata.ts";
import type { Recordings } from "../../recordings/recordings.ts";
import { sameArena } from "../../recordings/visibility.ts";
import { readJson, streamBody } from "../bodies.ts";
import { hostSummary } from "./services.ts";
import { PASSCODE } from "./watching.ts";

const tick = v.optional(v.number("a tick"));
const title = v.pipe(v.optional(v.string("text"), ""), v.transform(readTitle));
const SAVE = v.object({ from: tick, to: tick, title });
const FORK = v.object({ tick, title });

export interface RecordingServices {
  readonly arenas: ArenaManager;
  readonly recordings: Recordings;
  readonly access: Access;
}

/** A name that is safe in a header and on any file system. */
function fileName({ id, title }: RecordingMetadata): string {
  const words = title.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().match(/[a-z0-9]+/g);
  return [words?.join("-").slice(0, 60), id].filter(Boolean).join("-") + RECORDING_EXTENSION;
}

export function addRecordingRoutes(router: Router, services: RecordingServices): void {
  const { arenas, recordings, access } = services;
  const missing = (what: string, id: string) =>
    new HttpError(404, "not_found", `There is no ${what} ${quote(id)}.`);
  const arenaAt = (id: string) => findArena(arenas, id);
  const find = (id: string): RecordingMetadata => {
    const card = recordings.get(id);
    if (card === undefined) throw missing("recording", id);
    return card;
  };
  /** One arena for as long as a job takes, in which it may be locked, or its id go to another. */
  const track = (id: string) => {
    let running = arenaAt(id);
    const key = arenas.archive.historyKey(id);
    const present = () => {
      const now = arenas.get(id);
      if (now === undefined || !sameArena(now.labels, running.labels)) return false;
      running = now;
      return true;
    };
    const checkHistory = () => {
      if (!present()) throw missing("arena", id);
      if (arenas.archive.historyKey(id) === key) return;
      const message = "The arena was reset before this could start, so those ticks are gone.";
      throw new HttpError(409, "was_reset", message);
    };
    return {
      labels: () => (present(), running.labels),
      async names() {
        if (!present()) throw missing("arena", id);
        return presentNames(await running.ask({ type: "records" }), running.mirror.info.settings);
      },
      history(from: number, to: number) {
        checkHistory();
        return arenas.archive.history(id, from, to).catch((error) => {
          checkHistory();
          throw error;
        });
      },
    };
  };
  /** A recording that the request may see. Its passcode may change while a guess waits its turn. */
  const admitted = async (request: Request, id: string): Promise<RecordingMetadata> => {
    const card = find(id);
    await access.admit(request, card);
    return find(id).lock === card.lock ? card : admitted(request, id);
  };
  const summary = (request: Request, card: RecordingMetadata): RecordingSummary => {
    const { lock: _lock, source: _source, ...open } = card;
    return { ...open, pass: access.isHost(request) && access.passFor(card) || undefined };
  };
  const launch = async (
    { checkpoint, ...fork }: Fork,
    source: Guarded & { readonly title: string },
    asked: string,
  ) => {
    const title = asked || fitTitle(`Fork of ${source.title}`);
    const card = { title, visibility: source.visibility, lock: source.lock };
    const arena = await arenas.create({ checkpoint }, card, { paused: true });
    return { ...hostSummary(arena, services), fork };
  };

  router.get("/api/arenas/:id/history", async ({ params, request, response }) => {
    await access.admit(request, arenaAt(params.id).labels);
    const { mirror } = arenaAt(params.id);
    response.body = keptHistory(await arenas.archive.span(params.id), mirror);
  });
  router.post("/api/arenas/:id/recordings", async ({ params: { id }, request, response }) => {
    access.requireHost(request);
    const asked = await readJson(request, SAVE, { optional: true });
    const { labels, mirror } = arenaAt(id);
    const arena = track(id);
    const { from, to } = chooseStretch(asked, await arenas.archive.span(id), mirror.setup);
    const title = asked.title || labels.title || id;
    const options = {
      title,
      arena: id,
      createdAt: Date.now(),
      from,
      to,
      names: await arena.names(),
    };
    const saved = await recordings.save(() => arena.history(from, to), options, arena.labels);
    response.body = summary(request, saved);
    response.status = 201;
  });
  router.post("/api/arenas/:id/fork", async ({ params: { id }, request, response }) => {
    access.requireHost(request);
    const asked = await readJson(request, FORK, { optional: true });
    const arena = track(id);
    const span = await arenas.archive.span(id);
    const tick = readTick("tick", asked.tick ?? span.to, span);
    const fork = await recordings.forkHistory(
      () => arena.history(tick, tick),
      tick,
      await arena.names(),
    );
    const card = arena.labels();
    response.body = await launch(fork, { ...card, title: card.title || id }, asked.title);
    response.status = 201;
  });

  router.get("/api/recordings", ({ request, response }) => {
    const host = access.isHost(request);
    response.body = recordings.list().filter(({ visibility }) => host || visibility === "public")
      .map((card) => summary(request, card));
  });
  router.post("/api/recordings", async ({ request, response }) => {
    access.requireHost(request);
    const size = Number(request.headers.get("Content-Length"));
    try {
      checkSize(size);
    } catch (error) {
      throw new HttpError(413, "too_large", (error as Error).message);
    }
    const card = await recordings.upload(streamBody(request, MAX_RECORDING_BYTES), size);
    response.body = summary(request, card);
    response.status = 201;
  });
  router.get("/api/recordings/:id", async ({ params, request, response }) => {
    response.body = summary(request, await admitted(request, params.id));
  });
  router.delete("/api/recordings/:id", async ({ params, request, response }) => {
    access.requireHost(request);
    await recordings.delete(find(params.id));
    response.status = 204;
  });
  router.post("/api/recordings/:id/pass", async ({ params, request, response }) => {
    const { passcode } = await readJson(request, PASSCODE, { optional: true });
    response.body = { pass: await access.exchange(request, find(params.id), passcode) };
  });
  router.get("/api/recordings/:id/file", async ({ params, request, response }) => {
    const card = await admitted(request, params.id);
    const file = await recordings.read(card);
    if (file === null) throw missing("file for the recording", card.id);
    response.headers.set("Content-Type", "application/octet-stream");
    response.headers.set("Content-Length", String(file.statSync().size));
    response.headers.set("Content-Disposition", `attachment; filename="${fileName(card)}"`);
    response.status = 200;
    if (request.method === "HEAD") file.close();
    else response.body = file.readable;
  });
  router.post("/api/recordings/:id/fork", async ({ params, request, response }) => {
    access.requireHost(request);
    const asked = await readJson(request, FORK, { optional: true });
    const card = find(params.id);
    const fork = await recordings.forkRecording(
      card,
      readTick("tick", asked.tick ?? card.to, card),
    );
    response.body = await launch(fork, find(card.id), asked.title);
    response.status = 201;
  });
}
