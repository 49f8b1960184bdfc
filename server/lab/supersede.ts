import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "./atomic_write.ts";
import { JOURNAL_FILE } from "./journal.ts";
import { MANIFEST_FILE } from "./outputs.ts";

/**
 * Moves a job's files, with a copy of its journal, to the first free `superseded-N` inside its
 * folder. Returns that path, which is a results folder itself.
 */
export function supersede(folder: string, files: ReadonlySet<string>): string {
  let number = 1;
  while (existsSync(join(folder, `superseded-${number}`))) number++;
  const archive = join(folder, `superseded-${number}`);
  Deno.mkdirSync(archive);
  const present = Array.from(Deno.readDirSync(folder), ({ name }) => name);
  if (present.includes(JOURNAL_FILE)) {
    writeAtomically(join(archive, JOURNAL_FILE), Deno.readTextFileSync(join(folder, JOURNAL_FILE)));
  }
  // The manifest goes last: after a crash, it tells that the files still here are outdated.
  const moving = present.filter((name) => files.has(name))
    .sort((a, b) => Number(a === MANIFEST_FILE) - Number(b === MANIFEST_FILE));
  for (const name of moving) Deno.renameSync(join(folder, name), join(archive, name));
  return archive;
}
