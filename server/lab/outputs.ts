/** The files that a job's findings become. None contains a date, a path or a number of threads. */
import * as v from "valibot";
import type { Failure } from "../../shared/lab/dispatcher.ts";
import type { Findings } from "../../shared/lab/findings.ts";
import type { Job, Size } from "../../shared/lab/job.ts";
import { verdictOf } from "../../shared/lab/stats/verdict.ts";
import { tableCsv } from "../../shared/lab/table_csv.ts";
import { CURRENT_CODE } from "../../shared/lab/task_code.ts";
import { VERSION } from "../version.ts";

export const MANIFEST_FILE = "manifest.json";
export const REPORT_FILE = "report.html";
const MANIFEST_FORMAT = "hoik-lab-results";
const MANIFEST_VERSION = 2;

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
}

/** The CSV files, any further files, and last the manifest. */
export function dataFiles(job: Job, findings: Findings, made: Provenance): Record<string, string> {
  const { tables, claims } = findings;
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
    tables: tables.map(({ name, help, columns, rows }) => (
      { file: `${name}.csv`, help, columns, rows: rows.length }
    )),
    files: Object.keys(findings.files ?? {}),
    claims: claims.map((claim) => ({ ...claim, verdict: verdictOf(claim) })),
    failed: made.failures,
  };
  return {
    ...Object.fromEntries(tables.map((table) => [`${table.name}.csv`, tableCsv(table)])),
    ...findings.files,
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
