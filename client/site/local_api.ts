/** The part of the server's HTTP API that the page uses, answered for a `LocalHost`. */
import * as v from "valibot";
import type { Command } from "../../shared/arena/commands.ts";
import { resultsCsv } from "../../shared/arena/results_report.ts";
import { InputError } from "../../shared/engine/errors.ts";
import { withPlace } from "../../shared/models/model_file.ts";
import { findModel, MODELS } from "../../shared/models/registry.ts";
import { parseBody } from "../../shared/protocol/request_body.ts";
import { forkHistory, forkRecording } from "../../shared/recording/fork.ts";
import { openRecording } from "../../shared/recording/reader.ts";
import { keptHistory, readTick } from "../../shared/recording/stretch.ts";
import { EDIT, WORLD } from "../../shared/runtime/host_requests.ts";
import type { LocalHost } from "./local_host.ts";

const FORK = v.object({ tick: v.number("a tick") });

/** Resolves to the text of the answer. Rejects with an `InputError` where a server would refuse. */
export async function answer(
  host: LocalHost,
  method: string,
  path: string,
  body: string | Blob = "",
): Promise<string> {
  const result = await route(host, method, new URL(path, "http://local/"), body)
    .catch((error) => Promise.reject(withPlace(error)));
  return typeof result === "string" ? result : JSON.stringify(result);
}

async function route(
  host: LocalHost,
  method: string,
  { pathname, searchParams: query }: URL,
  body: string | Blob,
): Promise<object | string> {
  const text = typeof body === "string" ? body : "";
  const command = async (command: Command) => {
    await host.arena.running.command(command);
    return host.summary;
  };
  const results = () => host.arena.results(Number(query.get("before") ?? Infinity));
  const model = /^\/api\/models\/(.+)/.exec(pathname)?.[1];
  if (model !== undefined) return findModel(model).info;

  switch (`${method} ${pathname.replace("/api/arenas/main", "arena")}`) {
    case "GET /api/models":
      return MODELS.map(({ info }) => info);
    case "POST /api/arenas":
      await host.create(parseBody(text, WORLD));
      return host.summary;
    case "GET arena":
      return host.summary;
    case "PATCH arena":
      return command({ type: "configure", ...parseBody(text, EDIT) });
    case "POST arena/step":
      return command({ type: "step" });
    case "POST arena/clear":
      return command({ type: "clear" });
    case "POST arena/round":
      return command({ type: "round" });
    case "POST arena/reset":
      await host.reset(parseBody(text, WORLD, true));
      return host.summary;
    case "GET arena/scenario":
      return host.arena.running.ask({ type: "scenario", withState: query.get("state") === "1" });
    case "GET arena/results":
      return results();
    case "GET arena/results.csv":
      return resultsCsv(await results());
    case "DELETE arena/results":
      return command({ type: "eraseResults" });
    case "GET arena/history":
      return keptHistory(host.span, host.arena.running.mirror);
    case "POST arena/fork": {
      const tick = readTick("tick", parseBody(text, FORK).tick, host.span);
      return host.fork(forkHistory(await host.historyTo(tick), tick));
    }
    // A server forks the recordings that it keeps. Here the file comes with the request.
    case "POST /api/recordings/fork": {
      const recording = openRecording(new Uint8Array(await new Blob([body]).arrayBuffer()));
      return host.fork(forkRecording(recording, Number(query.get("tick"))));
    }
    default:
      throw new InputError("That needs a server.", "needs_server");
  }
}
