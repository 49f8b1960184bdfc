import assert from "node:assert/strict";
import { commandCrc } from "../../server/store/tables.ts";
import { replay } from "../../shared/arena/history.ts";
import { resolveScenario } from "../../shared/scenario/scenario.ts";
import { sql } from "./data_folder.ts";

export const FAULTY_WORKER = new URL("./faulty_worker.ts", import.meta.url);
export const SMALL = { prey: 30, obstacles: 0 };
/** Enough agents for a thread of its own, and little work. */
export const LARGE = { prey: 4000, obstacles: 0, width: 20_000, height: 20_000 };
/** A light world, and a change that it takes as it runs and that makes it heavy. */
export const WIDE = { prey: 1200, obstacles: 0, width: 4000, height: 4000 };
export const FAR_SIGHT = { preyVision: 1000 };

/** Starts an arena with each of these ids. */
export function addArenas({ arenas }, ids, request = { params: SMALL }) {
  return Promise.all(
    ids.map((id) => arenas.create({ scenario: resolveScenario(request) }, { id })),
  );
}

/** Whether these arenas are all on one thread. */
export function together({ arenas }, ...ids) {
  const threads = new Set(ids.map((id) => arenas.threadOf(id)));
  return threads.size === 1 && !threads.has(null);
}

/** Whether an arena is on a thread, with no other. */
export function alone({ arenas }, id) {
  return arenas.threadOf(id)?.users.size === 1;
}

/** Pauses an arena, and checks that its history replays from its very start to its present. */
export async function assertReplays({ arenas }, id) {
  await arenas.get(id).command({ type: "configure", paused: true });
  const { hash } = await arenas.get(id).ask({ type: "state" });
  const { checkpoints, ...rest } = await arenas.archive.history(id);
  assert.equal(replay({ ...rest, checkpoints: checkpoints.slice(0, 1) }).checkpoint().hash, hash);
}

/**
 * Journals a command that makes a stopped server's `main`, a `WIDE` world, heavy. A faulty worker
 * does not get through it until the file that this returns is unlocked.
 */
export function stallLoading(folder) {
  const waitFor = `${folder}/lock`;
  const file = Deno.createSync(waitFor);
  file.lockSync(true);
  const [{ key, commands, tick }] = sql(folder, "SELECT * FROM arenas WHERE id = 'main'");
  const command = JSON.stringify({ type: "configure", params: FAR_SIGHT, waitFor });
  const row = [key, commands, tick, command, commandCrc(tick, command, null)];
  sql(folder, "INSERT INTO commands VALUES (?, ?, ?, ?, NULL, ?)", ...row);
  sql(folder, "UPDATE arenas SET commands = commands + 1 WHERE key = ?", key);
  return file;
}
