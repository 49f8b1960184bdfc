import { parseArgs } from "node:util";
import { InputError, quote, unknownName } from "../../shared/engine/errors.ts";
import { readNumber } from "../../shared/engine/params.ts";
import { columns } from "../output.ts";

export interface Flag {
  /** What its value is called in the help. A flag without one is a switch. */
  readonly value?: string;
  readonly help: string;
}

export interface Command {
  readonly name: string;
  readonly summary: string;
  /** What its one optional argument is called, if it takes one. With "..." after it, several. */
  readonly argument?: string;
  readonly flags: Readonly<Record<string, Flag>>;
  readonly examples: readonly string[];
  run(given: ParsedArgs): void | Promise<void>;
}

/** What was typed after a command's name. */
export class ParsedArgs {
  argument: string | undefined;
  /** The arguments after the first. */
  readonly more: string[] = [];
  readonly #values = new Map<string, string[]>();

  /** Throws an `InputError` for anything that the command does not take. */
  constructor(command: Command, args: readonly string[]) {
    const options = Object.fromEntries(
      Object.entries(command.flags).map(([name, { value }]) => [
        name,
        { type: value === undefined ? "boolean" as const : "string" as const },
      ]),
    );
    const { tokens } = parseArgs({ args: [...args], options, strict: false, tokens: true });
    for (const token of tokens) {
      if (token.kind === "option") this.#takeFlag(command, token);
      else if (token.kind !== "positional") continue;
      else if (command.argument && this.argument === undefined) this.argument = token.value;
      else if (command.argument?.endsWith("...")) this.more.push(token.value);
      else {
        const help = `"hoik ${command.name} --help"`;
        throw new InputError(`Unexpected ${quote(token.value)}. See ${help}.`);
      }
    }
  }

  has(name: string): boolean {
    return this.#values.has(name);
  }

  /** Every value of a flag that may be repeated. */
  all(name: string): string[] {
    return this.#values.get(name) ?? [];
  }

  /** A flag's value. If it was repeated, the last counts. */
  text(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  integer(name: string, min: number, max: number): number | undefined {
    if (!this.has(name)) return undefined;
    return readNumber(`--${name}`, this.text(name), { kind: "integer", min, max });
  }

  #takeFlag({ flags }: Command, token: { name: string; rawName: string; value?: string }): void {
    const { name, rawName, value } = token;
    if (!Object.hasOwn(flags, name)) {
      throw unknownName("option", rawName, Object.keys(flags).map((flag) => `--${flag}`));
    }
    const wanted = flags[name].value;
    if (wanted === undefined && value !== undefined) {
      throw new InputError(`${rawName} takes no value.`);
    }
    if (wanted !== undefined && (!value || value.startsWith("--"))) {
      throw new InputError(`${rawName} needs a value: ${rawName} ${wanted}.`);
    }
    this.#values.set(name, [...this.all(name), value ?? ""]);
  }
}

/** The text of `hoik NAME --help`. */
export function helpOf({ name, summary, argument, flags, examples }: Command): string {
  const rows = Object.entries(flags).map((
    [flag, { value = "", help }],
  ) => [`--${flag} ${value}`, help]);
  return [
    summary,
    `Usage: hoik ${name}${argument ? ` [${argument}]` : ""} [options]`,
    `Options:\n${columns([...rows, ["--help", "Show this help."]])}`,
    `Examples:\n${examples.map((example) => `  ${example}`).join("\n")}`,
  ].join("\n\n");
}

/** Reads the address of a page. Its path is made to end in a slash. */
export function readUrl(name: string, text: string): URL {
  const url = URL.parse(text);
  if (url === null || !/^https?:$/.test(url.protocol)) {
    throw new InputError(`Cannot read ${name} ${quote(text)}: expected http://... or https://...`);
  }
  url.pathname = url.pathname.replace(/\/?$/, "/");
  return url;
}
