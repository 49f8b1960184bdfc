/**
 * A job's results so far, as lines of JSON. The first line is a header. Each other is `[key, result]`,
 * or `{"file": name}` for a file of the folder that the job wrote, and so may write again.
 */
import { join } from "node:path";
import { InputError } from "../../shared/engine/errors.ts";
import type { Results } from "../../shared/lab/dispatcher.ts";
import type { Job } from "../../shared/lab/job.ts";
import type { Json } from "../../shared/lab/task.ts";
import { isCurrent } from "../../shared/lab/task_code.ts";
import { canonicalJson } from "../../shared/lab/task_key.ts";
import { writeAll, writeAtomically } from "./atomic_write.ts";

export const JOURNAL_FILE = "journal.jsonl";
const FORMAT = "hoik-lab-journal";
/** The keys of version 1 do not tell what code gave a result, so none of its results is current. */
const VERSION = 2;
const HEADER_STARTS = ['{"engine":', `{"format":"${FORMAT}"`];
/** A result outlives the process at once, and a power cut after this long. */
const SYNC_MS = 5000;

export interface JournalContents {
  readonly identity: Job["identity"];
  /** Those that this code would give. */
  readonly results: Map<string, Json>;
  /** How many others it has. */
  readonly outdated: number;
  readonly files: Set<string>;
}

function parseLine(line: string) {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}

/** Whether a file ends within what would have been a journal's first line. */
function endsInHeader(text: string): boolean {
  const torn = !text.includes("\n") && parseLine(text) === null;
  return torn && HEADER_STARTS.some((start) => start.startsWith(text.slice(0, start.length)));
}

/**
 * A folder's journal, or null if it has none or nothing is left of it. A torn or damaged line is
 * passed over, so its task is done again. Throws an `InputError` if it is no journal that this
 * program can read.
 */
export function readJournal(folder: string): JournalContents | null {
  const path = join(folder, JOURNAL_FILE);
  let text: string;
  try {
    text = Deno.readTextFileSync(path);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return null;
    if (error instanceof Deno.errors.NotADirectory) {
      throw new InputError(`Cannot use ${folder} for results: it is not a folder.`);
    }
    throw error;
  }
  if (endsInHeader(text)) return null;
  const [header, ...entries] = text.split("\n").map(parseLine);
  if (header?.format !== FORMAT || typeof header.identity?.kind !== "string") {
    throw new InputError(`${path} is not a journal of the lab. Choose another folder.`);
  }
  if (header.version !== 1 && header.version !== VERSION) {
    throw new InputError(
      `${path} has format version ${header.version}, and this program reads up to ${VERSION}. ` +
        "Update Hoik Arena, or choose another folder.",
    );
  }
  const stored = entries.filter((entry) => entry?.length === 2 && typeof entry[0] === "string");
  const current = stored.filter(([key]) => isCurrent(key));
  return {
    identity: header.identity,
    results: new Map(current),
    outdated: stored.length - current.length,
    files: new Set(entries.map((entry) => entry?.file).filter((name) => typeof name === "string")),
  };
}

/** The journal of a folder that this process has locked. */
export class Journal implements Results {
  readonly #path: string;
  #file: Deno.FsFile;
  #syncedAt = performance.now();

  /** @param reused Other jobs' results. One that is used is copied in. */
  constructor(
    folder: string,
    private readonly contents: JournalContents,
    private readonly reused: readonly ReadonlyMap<string, Json>[] = [],
  ) {
    this.#path = join(folder, JOURNAL_FILE);
    this.#file = this.#rewrite();
  }

  get(key: string): Json | undefined {
    if (this.contents.results.has(key)) return this.contents.results.get(key);
    const result = this.reused.map((other) => other.get(key)).find((one) => one !== undefined);
    if (result !== undefined) this.set(key, result);
    return result;
  }

  set(key: string, result: Json): void {
    this.#append([key, result]);
    this.contents.results.set(key, result);
  }

  owns(file: string): boolean {
    return this.contents.files.has(file);
  }

  claim(file: string): void {
    if (this.owns(file)) return;
    this.#append({ file });
    this.#file.syncDataSync();
    this.contents.files.add(file);
  }

  /** Sorts the lines, so that the file does not depend on threads or interruptions. */
  compact(): void {
    this.#file.close();
    this.#file = this.#rewrite();
  }

  close(): void {
    try {
      this.#file.close();
    } catch { /* A failed `compact` has closed it, and its error is the one to report. */ }
  }

  #append(entry: Json): void {
    writeAll(this.#file, `${JSON.stringify(entry)}\n`);
    if (performance.now() - this.#syncedAt < SYNC_MS) return;
    this.#file.syncDataSync();
    this.#syncedAt = performance.now();
  }

  /** This also drops a torn line, which would spoil the next one. */
  #rewrite(): Deno.FsFile {
    const { identity, results, files } = this.contents;
    const header = { format: FORMAT, version: VERSION, identity };
    const entries = [...results, ...Array.from(files, (file) => ({ file }))];
    const lines = entries.map((entry) => JSON.stringify(entry)).sort();
    writeAtomically(this.#path, `${[canonicalJson(header), ...lines].join("\n")}\n`);
    return Deno.openSync(this.#path, { append: true });
  }
}
