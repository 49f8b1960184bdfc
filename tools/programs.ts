import { delimiter, join } from "node:path";

export function isFile(path: string): boolean {
  try {
    return Deno.statSync(path).isFile;
  } catch {
    return false;
  }
}

/** The full path of a program on the PATH. */
export function findProgram(name: string): string | undefined {
  const endings = Deno.build.os === "windows" ? [".exe", ".cmd"] : [""];
  return (Deno.env.get("PATH") ?? "").split(delimiter).filter(Boolean)
    .flatMap((folder) => endings.map((ending) => join(folder, name + ending))).find(isFile);
}

/** Runs a program on this terminal, and returns whether it succeeded. */
export async function succeeds(
  program: string,
  args: string[],
  options: Deno.CommandOptions = {},
): Promise<boolean> {
  const child = new Deno.Command(program, { args, stdin: "null", ...options }).spawn();
  return (await child.status).success;
}
