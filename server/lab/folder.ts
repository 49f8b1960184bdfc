import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError, quote } from "../../shared/engine/errors.ts";
import type { Job } from "../../shared/lab/job.ts";
import { counted } from "../../shared/lab/report/format.ts";
import { canonicalJson } from "../../shared/lab/task_key.ts";
import { decodeText } from "../../shared/text/decode.ts";
import { FileLock } from "../file_lock.ts";
import { writeAtomically } from "./atomic_write.ts";
import { Journal, JOURNAL_FILE, type JournalContents, readJournal } from "./journal.ts";
import { COMMON_FILES, type Listing, MANIFEST_FILE, readManifest } from "./outputs.ts";
import { supersede } from "./supersede.ts";

export const LOCK_FILE = ".lock";
/** What a job may write, if it does not say. */
const ANY_OUTPUT = /\.(csv|json)$/i;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** The first field in which two identities differ, in words. */
function difference(there: unknown, here: unknown, path = ""): string {
  if (!isRecord(there) || !isRecord(here)) {
    const show = (value: unknown) => value === undefined ? "absent" : quote(value);
    return `${path} is ${show(there)} there and ${show(here)} here`;
  }
  const names = new Set(["kind", "study", "model", ...Object.keys(there), ...Object.keys(here)]);
  const name = [...names].find((name) => canonicalJson(there[name]) !== canonicalJson(here[name]))!;
  const inner = Array.isArray(here) ? `${path}[${name}]` : path ? `${path}.${name}` : name;
  return difference(there[name], here[name], inner);
}

function foreignFileError(path: string, name: string): InputError {
  return new InputError(
    `${join(path, name)} was not written by this job, and could be overwritten. ` +
      "Move it, or choose another folder with --out.",
    "foreign_file",
  );
}

/** The job's own manifest. The files that it lists are the job's, whatever became of its journal. */
function ownListing(path: string, job: Job): Listing | null {
  const file = join(path, MANIFEST_FILE);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return null;
  const listing = readManifest(decodeText(Deno.readFileSync(file)));
  const ours = listing && canonicalJson(listing.identity) === canonicalJson(job.identity);
  return ours ? listing : null;
}

/** What the folder holds of this job. Throws an `InputError` if it holds anything that forbids it. */
function inspect(path: string, job: Job): JournalContents {
  const contents = readJournal(path) ??
    { identity: job.identity, results: new Map(), outdated: 0, files: new Set<string>() };
  if (canonicalJson(contents.identity) !== canonicalJson(job.identity)) {
    throw new InputError(
      `${path} holds a different job: ${difference(contents.identity, job.identity)}. Choose ` +
        `another folder with --out, and add --reuse ${path} to keep the runs that they share.`,
      "different_job",
    );
  }
  const names = existsSync(path) ? readdirSync(path).sort() : [];
  for (const name of ownListing(path, job)?.files ?? []) {
    if (names.includes(name)) contents.files.add(name);
  }
  const fresh = contents.files.size + contents.results.size + contents.outdated === 0;
  const wanted = (name: string) =>
    COMMON_FILES.includes(name) ||
    (job.files?.includes(name) ?? (fresh && ANY_OUTPUT.test(name)));
  const foreign = names.find((name) => wanted(name) && !contents.files.has(name));
  if (foreign !== undefined) throw foreignFileError(path, foreign);
  return contents;
}

function byOtherCode(path: string, runs: number): string {
  return `${path} has ${runs > 0 ? counted(runs, "run") : "results"} from other code: the model ` +
    "or the engine has changed since, so the numbers may differ.";
}

function readReused(path: string): JournalContents {
  const contents = readJournal(path);
  if (contents === null) throw new InputError(`Cannot reuse ${path}: it has no ${JOURNAL_FILE}.`);
  return contents;
}

/** The folder of one job's results, kept from other processes until it is disposed of. */
export class ResultsFolder {
  readonly journal: Journal;
  /** Tells the user of any stored runs that are not used, and why. */
  readonly notes: string[] = [];
  readonly #lock: FileLock;

  /**
   * Throws an `InputError`, with nothing written, if the folder is not free for this job.
   *
   * @param reuse Folders of other jobs, whose results stand for equal tasks of this one.
   */
  constructor(readonly path: string, job: Job, reuse: readonly string[] = []) {
    const reused = reuse.map(readReused);
    // A folder that was never ours is judged before a lock is left in it.
    if (!existsSync(join(path, LOCK_FILE))) inspect(path, job);
    Deno.mkdirSync(path, { recursive: true });
    const lock = FileLock.take(join(path, LOCK_FILE));
    if (lock === null) {
      throw new InputError(
        `A job is running in ${path}. Wait for it, or choose another folder with --out.`,
        "busy",
      );
    }
    this.#lock = lock;
    try {
      const contents = inspect(path, job);
      if (contents.outdated > 0 || ownListing(path, job)?.current === false) {
        const archive = supersede(path, contents.files);
        contents.files.clear();
        this.notes.push(
          `${byOtherCode(path, contents.outdated)} Such runs are computed again. ` +
            `The earlier report and data are kept in ${archive}.`,
        );
      }
      for (const [at, { outdated }] of reused.entries()) {
        if (outdated === 0) continue;
        this.notes.push(`${byOtherCode(reuse[at], outdated)} Such runs are not reused.`);
      }
      this.journal = new Journal(path, contents, reused.map(({ results }) => results));
    } catch (error) {
      lock.release();
      throw error;
    }
  }

  /** Writes files by name, each whole. Throws an `InputError` if one there is somebody else's. */
  write(files: Readonly<Record<string, string | Uint8Array>>): void {
    const names = Object.keys(files);
    const foreign = names.find((name) =>
      !this.journal.owns(name) && existsSync(join(this.path, name))
    );
    if (foreign !== undefined) throw foreignFileError(this.path, foreign);
    for (const name of names) {
      this.journal.claim(name);
      writeAtomically(join(this.path, name), files[name]);
    }
  }

  [Symbol.dispose](): void {
    this.journal.close();
    this.#lock.release();
  }
}
