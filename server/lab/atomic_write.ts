import { basename, dirname, join } from "node:path";

export function writeAll(file: Deno.FsFile, text: string): void {
  const bytes = new TextEncoder().encode(text);
  for (let at = 0; at < bytes.length;) at += file.writeSync(bytes.subarray(at));
}

/** Renames the file into place once it is on the disk, so that it is never seen or left in part. */
export function writeAtomically(path: string, text: string): void {
  const draft = join(dirname(path), `.${basename(path)}.draft`);
  {
    using file = Deno.openSync(draft, { create: true, write: true, truncate: true });
    writeAll(file, text);
    file.syncDataSync();
  }
  Deno.renameSync(draft, path);
}
