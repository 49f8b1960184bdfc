import { join } from "node:path";

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

async function noticeOf(folder: string): Promise<string> {
  const manifest = JSON.parse(await Deno.readTextFile(join(folder, "package.json")));
  const files = [...Deno.readDirSync(folder)].map(({ name }) => name)
    .filter((name) => /^(licen[cs]e|notice|copying)/i.test(name)).sort();
  const texts = await Promise.all(files.map((name) => Deno.readTextFile(join(folder, name))));
  const licence = manifest.license ? ` (${manifest.license})` : "";
  return [`${manifest.name} ${manifest.version}${licence}`, ...texts].join("\n\n").trim();
}

/** The licence of each package that these files of a bundle come from. */
export async function noticesFor(inputs: readonly string[]): Promise<Uint8Array> {
  const folders = new Set(inputs.flatMap((path) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const notices = await Promise.all([...folders].map(noticeOf));
  const parts = ["The files in this folder include code from these packages.", ...notices.sort()];
  return new TextEncoder().encode(`${parts.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
}
