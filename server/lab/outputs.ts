/** The files that a job's findings become. None contains a date, a path or a number of threads. */
import * as v from "valibot";
import { CITATION_FILE, citationText } from "../../shared/lab/citation.ts";
import type { Failure } from "../../shared/lab/dispatcher.ts";
import type { Findings } from "../../shared/lab/findings.ts";
import type { Job, Size } from "../../shared/lab/job.ts";
import { METHODS_FILE, methodsText } from "../../shared/lab/methods.ts";
import { verdictOf } from "../../shared/lab/stats/verdict.ts";
import { tableCsv } from "../../shared/lab/table_csv.ts";
import { CURRENT_CODE } from "../../shared/lab/task_code.ts";
import type { Units } from "../../shared/lab/units.ts";
import { VERSION } from "../version.ts";

export const MANIFEST_FILE = "manifest.json";
export const REPORT_FILE = "report.html";
const MANIFEST_FORMAT = "hoik-lab-results";
const MANIFEST_VERSION = 3;
/** What every job writes, beside its own tables and files. */
export const COMMON_FILES: readonly string[] = [
  MANIFEST_FILE,
  REPORT_FILE,
  METHODS_FILE,
  CITATION_FILE,
];

/** A raw table in a manifest. It may lie outside the folder, so it is none of the job's `files`. */
export interface RawListing {
  readonly table: string;
  /** Without its folder. */
  readonly file: string;
  readonly columns: readonly string[];
  readonly units: Units;
}

/** What the files say about how the findings were made. */
export interface Provenance {
  readonly command: string;
  /** A study's size. */
  readonly size?: Size;
  readonly failures: readonly Failure[];
  /** Every seed that a task was given. */
  readonly seeds: readonly number[];
  /** The fingerprints of the code that did the tasks. */
  readonly code: readonly string[];
  readonly complete: boolean;
  /** The names of the copies of the user's input files. */
  readonly inputs: readonly string[];
  readonly raw?: readonly RawListing[];
}

/** The CSV files, any further files, and last the manifest. */
export function dataFiles(job: Job, findings: Findings, made: Provenance): Record<string, string> {
  const { tables, claims } = findings;
  const methods = methodsText(findings, VERSION, made.size !== undefined);
  const manifest = {
    format: MANIFEST_FORMAT,
    formatVersion: MANIFEST_VERSION,
    version: VERSION,
    code: made.code,
    title: findings.title,
    command: made.command,
    size: made.size,
    complete: made.complete,
    identity: job.identity,
    protocol: findings.protocol,
    seeds: made.seeds,
    tables: tables.map(({ name, help, columns, rows, units }) => ({
      file: `${name}.csv`,
      help,
      columns,
      units: units && Object.fromEntries(
        columns.map((column) => [column, Object.hasOwn(units, column) ? units[column] : ""]),
      ),
      rows: rows.length,
    })),
    raw: made.raw,
    files: [...Object.keys(findings.files ?? {}), ...made.inputs, METHODS_FILE, CITATION_FILE],
    methods,
    claims: claims.map((claim) => ({ ...claim, verdict: verdictOf(claim) })),
    failed: made.failures,
  };
  return {
    ...Object.fromEntries(tables.map((table) => [`${table.name}.csv`, tableCsv(table)])),
    ...findings.files,
    [METHODS_FILE]: `${methods}\n`,
    [CITATION_FILE]: citationText(VERSION),
    [MANIFEST_FILE]: `${JSON.stringify(manifest, null, 2)}\n`,
  };
}

const Manifest = v.object({
  format: v.literal(MANIFEST_FORMAT),
  code: v.optional(v.array(v.string())),
  identity: v.unknown(),
  tables: v.array(v.object({ file: v.string() })),
  files: v.array(v.string()),
});

export interface Listing {
  /** Of the job that wrote the files. */
  readonly identity: unknown;
  readonly files: readonly string[];
  /** Whether this code would give the results in them. */
  readonly current: boolean;
}

/** What a manifest says of its folder, or null if the text is no manifest. */
export function readManifest(text: string): Listing | null {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), Manifest), text);
  if (!parsed.success) return null;
  const { identity, tables, files, code } = parsed.output;
  const written = [...tables.map(({ file }) => file), ...files, MANIFEST_FILE, REPORT_FILE];
  const current = code?.every((one) => CURRENT_CODE.has(one)) ?? false;
  return { identity, files: written, current };
}
