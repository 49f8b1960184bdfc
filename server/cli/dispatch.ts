import { unknownName } from "../../shared/engine/errors.ts";
import { VERSION } from "../version.ts";
import { type Command, Given, helpOf } from "./command.ts";
import { loadCommand } from "./load.ts";
import { modelsCommand } from "./models.ts";
import { columns, print } from "./output.ts";
import { runCommand } from "./run.ts";
import { serveCommand } from "./serve.ts";

const COMMANDS: readonly Command[] = [serveCommand, runCommand, modelsCommand, loadCommand];
const HELP = ["--help", "-h"];

function overview(): string {
  return [
    `Hoik Arena ${VERSION}: a shared predator-prey flocking arena.`,
    "Usage: hoik COMMAND [options]",
    `Commands:\n${columns(COMMANDS.map(({ name, summary }) => [name, summary]))}`,
    "Examples:\n  hoik serve --host 0.0.0.0\n  hoik run --help",
  ].join("\n\n");
}

/** Runs the command that the arguments name. */
export async function dispatch([name, ...args]: readonly string[]): Promise<void> {
  if (name === "help" && args.length > 0) return dispatch([args[0], "--help"]);
  if (name === undefined || name === "help" || HELP.includes(name)) return print(overview());
  if (name === "--version") return print(VERSION);
  const command = COMMANDS.find((command) => command.name === name);
  if (command === undefined) throw unknownName("command", name, COMMANDS.map(({ name }) => name));
  if (args.some((arg) => HELP.includes(arg))) return print(helpOf(command));
  await command.run(new Given(command, args));
}
