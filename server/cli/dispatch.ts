import { unknownName } from "../../shared/engine/errors.ts";
import { columns, print } from "../output.ts";
import { VERSION } from "../version.ts";
import { checkCommand } from "./check.ts";
import { type Command, helpOf, ParsedArgs } from "./command.ts";
import { labCommands } from "./lab.ts";
import { loadCommand } from "./load.ts";
import { modelsCommand } from "./models.ts";
import { relayCommand, releaseCommand } from "./relay.ts";
import { replayCommands } from "./replay.ts";
import { runCommand } from "./run.ts";
import { serveCommand } from "./serve.ts";
import { siteCommand } from "./site.ts";
import { tracksCommands } from "./tracks.ts";
import { workerCommand } from "./worker.ts";

/** Commands under one word. Each has that word in its own name, as in "replay verify". */
interface Group {
  readonly name: string;
  readonly summary: string;
  readonly commands: readonly Command[];
}

const COMMANDS: readonly (Command | Group)[] = [
  serveCommand,
  runCommand,
  checkCommand,
  labCommands,
  tracksCommands,
  siteCommand,
  relayCommand,
  releaseCommand,
  workerCommand,
  replayCommands,
  modelsCommand,
  loadCommand,
];
const HELP = ["--help", "-h"];

function lastWord({ name }: Command | Group): string {
  return name.split(" ").at(-1)!;
}

function overview(group?: Group): string {
  const rows = (group?.commands ?? COMMANDS).map((one) => [lastWord(one), one.summary]);
  const examples = group?.commands.map(({ examples }) => examples[0]) ??
    ["hoik serve --host 0.0.0.0", "hoik run --help"];
  return [
    group?.summary ?? `Hoik Arena ${VERSION}: a shared predator-prey flocking arena.`,
    `Usage: hoik ${group ? `${group.name} ` : ""}COMMAND [options]`,
    `Commands:\n${columns(rows)}`,
    `Examples:\n${examples.map((example) => `  ${example}`).join("\n")}`,
  ].join("\n\n");
}

/** Runs the command that the arguments name. */
export async function dispatch([name, ...args]: readonly string[], group?: Group): Promise<void> {
  if (name === "help" && args.length > 0) return dispatch([...args, "--help"], group);
  if (name === undefined || name === "help" || HELP.includes(name)) return print(overview(group));
  if (name === "--version") return print(VERSION);
  const choices = group?.commands ?? COMMANDS;
  const command = choices.find((command) => lastWord(command) === name);
  if (command === undefined) throw unknownName("command", name, choices.map(lastWord));
  if ("commands" in command) return dispatch(args, command);
  if (args.some((arg) => HELP.includes(arg))) return print(helpOf(command));
  await command.run(new ParsedArgs(command, args));
}
