import type { Request, Router } from "@oakserver/oak";
import { strToU8, zipSync } from "fflate";
import * as v from "valibot";
import { InputError, quote } from "../../../shared/engine/errors.ts";
import {
  type Lesson,
  MAX_LESSON_BYTES,
  summaryOf,
  writeLesson,
} from "../../../shared/lesson/lesson.ts";
import { readLesson } from "../../../shared/lesson/read.ts";
import { SHIPPED_LESSONS } from "../../../shared/lesson/shipped/mod.ts";
import { classTables } from "../../../shared/lesson/tables.ts";
import { type HostView, hostViewOf } from "../../../shared/lesson/views.ts";
import type { ResultsReport } from "../../../shared/protocol/api.ts";
import { MAX_ANSWER_LENGTH } from "../../../shared/protocol/lesson.ts";
import { reportOf } from "../../../shared/arena/results_report.ts";
import { findArena } from "../../directory.ts";
import { HttpError } from "../../http_error.ts";
import { screen } from "../../screening/screen.ts";
import { readBytes, readJson } from "../bodies.ts";
import { forgetReads } from "../read_cache.ts";
import type { RouteServices } from "./services.ts";

const LESSON_ID = /^[a-z\d-]{1,64}$/;
const whole = v.pipe(v.number("a number"), v.safeInteger("a whole number"));
const flag = v.optional(v.boolean("true or false"));
const CHANGE = v.object({
  step: v.optional(whole),
  again: flag,
  eyesUp: flag,
  reveal: flag,
  anyway: flag,
  show: v.optional(v.object({ player: whole, text: v.nullable(v.string("text")) }, "an object")),
});

function timeOf(at: number | null): string | null {
  return at === null ? null : new Date(at).toISOString().replace(/\.\d+/, "");
}

function checkShowable(answer: string): void {
  // A longer text is nobody's answer, and is refused as that.
  const flag = answer.length <= 2 * MAX_ANSWER_LENGTH ? screen(answer) : undefined;
  if (flag === undefined) return;
  const what = flag === "link" ? "a link" : "an obscene word";
  throw new InputError(`That answer seems to have ${what} in it.`, "filtered");
}

/** The routes by which the host keeps lessons, gives them, and takes or deletes a class's data. */
export function addLessonRoutes(router: Router, { arenas, access }: RouteServices): void {
  const own = (request: Request, id: string) => {
    access.requireHost(request);
    findArena(arenas, id);
    return arenas.lessonIn(id);
  };
  const bodyOf = async (request: Request) => readLesson(await readBytes(request, MAX_LESSON_BYTES));
  const library = async () => {
    const saved = [...await arenas.savedLessons()].map(([id, text]) =>
      [id, JSON.parse(text)] as const
    );
    return new Map<string, Lesson>([...SHIPPED_LESSONS, ...saved]);
  };
  const find = async (id: string) => {
    const lesson = (await library()).get(id);
    if (lesson === undefined) {
      throw new HttpError(404, "not_found", `There is no lesson ${quote(id)}.`);
    }
    return lesson;
  };
  const checkOwn = (id: string) => {
    if (!LESSON_ID.test(id)) {
      throw new InputError("An id has up to 64 small letters, digits and dashes.");
    }
    if (SHIPPED_LESSONS.has(id)) throw new InputError(`Give your own copy of "${id}" another id.`);
  };
  const hostView = async (id: string): Promise<HostView> => {
    const arena = findArena(arenas, id);
    const { players } = reportOf(await arena.ask({ type: "records" }), []);
    return hostViewOf(arenas.lessonIn(id).records, players);
  };
  const changed = (id: string) => (forgetReads(findArena(arenas, id)), hostView(id));
  const allResults = async (id: string): Promise<ResultsReport> => {
    const { players, rounds: latest } = await arenas.archive.results(id, Number.MAX_SAFE_INTEGER);
    let rounds = latest;
    for (let page = latest; page.length > 0; rounds = [...page, ...rounds]) {
      page = (await arenas.archive.results(id, page[0].number)).rounds;
    }
    return { players, rounds };
  };

  router.get("/api/lessons", async ({ request, response }) => {
    access.requireHost(request);
    response.body = [...await library()].map(([id, lesson]) =>
      summaryOf(id, lesson, SHIPPED_LESSONS.has(id))
    );
  });
  router.get("/api/lessons/:id", async ({ params: { id }, request, response }) => {
    access.requireHost(request);
    response.body = await find(id);
  });
  router.put("/api/lessons/:id", async ({ params: { id }, request, response }) => {
    access.requireHost(request);
    checkOwn(id);
    const lesson = await bodyOf(request);
    await arenas.saveLesson(id, writeLesson(lesson));
    response.body = lesson;
  });
  router.delete("/api/lessons/:id", async ({ params: { id }, request, response }) => {
    access.requireHost(request);
    checkOwn(id);
    await arenas.saveLesson(id, null);
    response.status = 204;
  });

  router.get("/api/arenas/:id/lesson", async ({ params: { id }, request, response }) => {
    own(request, id);
    response.body = await hostView(id);
  });
  router.put("/api/arenas/:id/lesson", async ({ params: { id }, request, response }) => {
    const runner = own(request, id);
    const named = request.url.searchParams.get("from");
    const lesson = await (named === null ? bodyOf(request) : find(named));
    await arenas.cupIn(id).stop();
    await runner.start(lesson);
    response.body = await changed(id);
  });
  router.patch("/api/arenas/:id/lesson", async ({ params: { id }, request, response }) => {
    const runner = own(request, id);
    const { anyway, ...change } = await readJson(request, CHANGE);
    const { unfiltered } = findArena(arenas, id).mirror.info.settings;
    if (change.show?.text && !anyway && !unfiltered) checkShowable(change.show.text);
    await runner.change(change);
    response.body = await changed(id);
  });
  router.delete("/api/arenas/:id/lesson", async ({ params: { id }, request, response }) => {
    await own(request, id).end();
    response.body = await changed(id);
  });

  router.get("/api/arenas/:id/class.zip", async ({ params: { id }, request, response }) => {
    const runner = own(request, id);
    const report = await allResults(id);
    const tables = Object.entries(classTables(runner.records, report, timeOf));
    response.body = zipSync(
      Object.fromEntries(tables.map(([name, text]) => [name, strToU8(text)])),
    );
    response.headers.set("Content-Type", "application/zip");
    response.headers.set("Content-Disposition", `attachment; filename="${id}-class.zip"`);
  });
  router.delete("/api/arenas/:id/class", async ({ params: { id }, request, response }) => {
    own(request, id);
    await arenas.forgetClass(id);
    forgetReads(findArena(arenas, id));
    response.status = 204;
  });
}
