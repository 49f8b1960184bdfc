import { toBase64 } from "../../shared/engine/base64.ts";
import type { ArenaSummary } from "../../shared/protocol/api.ts";
import { fitTitle } from "../../shared/rules/titles.ts";
import { arenaPath, call, refusal, type Reply, send } from "../api/api.ts";
import { SCRATCH_ARENA } from "../api/backend.ts";
import { isolated } from "../kit/format.ts";
import { readModelFile } from "../kit/model_files.ts";
import type { RequestTask } from "../kit/task.tsx";
import type { ArenaState } from "../play/arena_state.ts";
import { confirmed } from "./confirm.tsx";
import type { ArenaRef } from "./types.ts";

const RESET_LOSES =
  "The pieces, any round under way and the history that you have not saved as a " +
  "recording are lost, and the scoreboard starts again. The players, the results and the link stay.";

/** Past this, a file is surely no scenario, and is not read. The server has the exact limit. */
const MAX_FILE_BYTES = 64 << 20;

/** The arena on screen. Its id stands in for its title until that has come. */
export function arenaRef({ id, summary }: ArenaState): ArenaRef {
  return { id, title: summary.value?.title ?? id };
}

/**
 * Asks before anything that gives an arena a new world, and offers to save its history first. The
 * editor's own arena has nothing to lose.
 */
export function mayRestart(
  arena: ArenaRef,
  title: string,
  verb: string,
  why = "",
): Promise<boolean> {
  if (arena.id === SCRATCH_ARENA) return Promise.resolve(true);
  return confirmed({ title, verb, text: `${why} ${RESET_LOSES}`.trim(), history: arena });
}

/** Gives an arena another world, or with none its own again. Resolves to whether it did. */
export async function restartArena(
  task: RequestTask,
  id: string,
  world: object = {},
): Promise<boolean> {
  return await task.run(() => send("POST", `${arenaPath(id)}/reset`, world)) !== null;
}

/** Makes a new arena from this moment of another. */
export async function copyArena(
  task: RequestTask,
  { id, title }: ArenaRef,
): Promise<ArenaSummary | undefined> {
  const body = { title: fitTitle(`Copy of ${title}`) };
  return (await task.run(() => send<ArenaSummary>("POST", `${arenaPath(id)}/copy`, body)))?.body;
}

/** Asks, and starts the same world again. Resolves to whether it did. */
export async function resetArena(task: RequestTask, arena: ArenaRef): Promise<boolean> {
  const title = `Reset “${isolated(arena.title)}”?`;
  return await mayRestart(arena, title, "Reset", "The world goes back to its start.") &&
    await restartArena(task, arena.id);
}

/**
 * Asks, and deletes an arena. Resolves to whether it did.
 * @param runs Whether it can run, and so has a history that could be saved first.
 */
export async function deleteArena(
  task: RequestTask,
  arena: ArenaRef,
  runs = true,
): Promise<boolean> {
  const title = `Delete “${isolated(arena.title)}”?`;
  const text = "Everyone in it is sent out, and its link stops working. Its players, results and " +
    "unsaved history are lost for good. Saved recordings stay.";
  const question = { title, text, verb: "Delete", history: runs ? arena : undefined };
  const remove = () => call(arenaPath(arena.id), { method: "DELETE" });
  return await confirmed(question) && await task.run(remove) !== null;
}

/** Posts a model file, with other fields. A refusal names the file. */
export async function sendModel<T>(path: string, file: File, fields = {}): Promise<Reply<T>> {
  const source = await readModelFile(file);
  if (!source.ok) return source;
  const reply = await send<T>("POST", path, { ...fields, source: source.body });
  return reply.ok ? reply : { ...reply, message: `${file.name}: ${reply.message}` };
}

/** Posts a scenario file, with other fields. A refusal names the file. */
export async function sendScenario<T>(path: string, file: File, fields = {}): Promise<Reply<T>> {
  const refuse = (message: string) => refusal(`${file.name}: ${message}`);
  if (file.size > MAX_FILE_BYTES) return refuse("This is too large to be a scenario file.");
  const bytes = await file.arrayBuffer().catch(() => null);
  if (bytes === null) return refuse("The file cannot be read. Choose it again.");
  // The bytes go as they are, and the server decodes them.
  const scenario = toBase64(new Uint8Array(bytes));
  const reply = await send<T>("POST", path, { ...fields, scenario });
  return reply.ok ? reply : { ...reply, message: `${file.name}: ${reply.message}` };
}
