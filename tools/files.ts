import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));

/** The files under some of the project's folders, sorted, as paths from its root with `/`. */
export function filesIn(...folders: string[]): string[] {
  return folders.flatMap((folder) =>
    [...Deno.readDirSync(join(ROOT, folder))].flatMap(({ name, isDirectory }) => {
      if (name === "node_modules") return [];
      return isDirectory ? filesIn(`${folder}/${name}`) : [`${folder}/${name}`];
    })
  ).sort();
}

/** Whether a file is TypeScript. `*.as.ts` is AssemblyScript, which its own compiler checks. */
export function isTypeScript(path: string): boolean {
  return /\.tsx?$/.test(path) && !path.endsWith(".as.ts");
}
