import { basename, dirname, join } from "node:path";

export function writeAll(file: Deno.FsFile, data: string | Uint8Array): void {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  for (let at = 0; at < bytes.length;) at += file.writeSync(bytes.subarray(at));
}

/** Renames the file into place once it is on the disk, so that it is never seen or left in part. */
export function writeAtomically(path: string, data: string | Uint8Array): void {
  const draft = join(dirname(path), `.${basename(path)}.draft`);
  {
    using file = Deno.openSync(draft, { create: true, write: true, truncate: true });
    writeAll(file, data);
    file.syncDataSync();
  }
  Deno.renameSync(draft, path);
}
