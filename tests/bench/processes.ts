/** Contenders run in processes of their own, so that none shapes another's JIT. */
import { fileURLToPath } from "node:url";

/** Where a file of this folder is. */
export const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));

/** The command that runs a script of this folder. */
export const denoScript = (name) => [
  Deno.execPath(),
  ...["run", "-A", "--quiet", "--config", pathOf("../../deno.json"), pathOf(name)],
];

/** Runs a command with an order as JSON on its input, and returns the JSON that it prints. */
export async function answerOf([program, ...args], order) {
  const child = new Deno.Command(program, { args, stdin: "piped", stdout: "piped" }).spawn();
  const text = JSON.stringify(order);
  await new Response(text).body.pipeTo(child.stdin);
  const { success, stdout } = await child.output();
  if (!success) throw new Error(`${args.at(-1)} failed on ${text.slice(0, 300)}`);
  return JSON.parse(new TextDecoder().decode(stdout));
}
