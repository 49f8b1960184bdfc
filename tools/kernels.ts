/** Compiles each model's AssemblyScript kernel into a TypeScript module that holds its bytes. */
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";

const OPTIONS = [
  "-O3",
  "--converge",
  "--noAssert",
  "--runtime=stub",
  "--enable=simd,nontrapping-f2i,bulk-memory",
  "--importMemory",
  "--noExportMemory",
  "--maximumMemory=32768",
  "--outFile=kernel.wasm",
];
const SHARED = ["--enable=threads", "--sharedMemory"];

/** The folders that hold a kernel, from the project's root. */
export function kernelFolders(root: string): string[] {
  return [...Deno.readDirSync(join(root, "shared/models"))]
    .map(({ name }) => `shared/models/${name}/kernel`)
    .filter((folder) => existsSync(join(root, folder, "main.as.ts")));
}

/** The files that a kernel is compiled from. */
export function kernelSources(root: string, folder: string): string[] {
  return [folder, "shared/engine/kernel"].flatMap((from) =>
    [...Deno.readDirSync(join(root, from))]
      .filter(({ name }) => name.endsWith(".as.ts") || name === "layout.ts")
      .map(({ name }) => `${from}/${name}`)
  );
}

async function compile(root: string, folder: string, options: string[]): Promise<string> {
  const asc = await import("assemblyscript/asc");
  let binary: Uint8Array | undefined;
  const { error, stderr } = await asc.main([`${folder}/main.as.ts`, ...OPTIONS, ...options], {
    // Imports name their extension, as Deno wants, and the compiler adds another.
    readFile: (name) =>
      Deno.readTextFile(join(root, name.replace(/\.ts\.ts$/, ".ts"))).catch(() => null),
    writeFile: (_, contents) => void (binary = contents as Uint8Array),
    listFiles: () => [],
  });
  if (error || !binary) throw new Error(`Cannot compile ${folder}:\n${stderr.toString() || error}`);
  return Buffer.from(binary).toString("base64");
}

/** The text of the `code.gen.ts` that belongs in a kernel's folder. */
export async function kernelModule(root: string, folder: string): Promise<string> {
  const code = {
    shared: await compile(root, folder, SHARED),
    unshared: await compile(root, folder, []),
  };
  return `// Built from main.as.ts by "deno task build".\n` +
    `export const CODE: { shared: string; unshared: string } = ${JSON.stringify(code)};\n`;
}
