import { unknownName } from "../engine/errors.ts";

const fold = (name: string): string => name.normalize().toLowerCase().replace(/[\s_-]/g, "");

/** The choice that a person means, whatever their letter case, spaces, dashes and underscores. */
export function findName(typed: string, choices: readonly string[]): string | undefined {
  return choices.includes(typed) ? typed : choices.find((choice) => fold(choice) === fold(typed));
}

/** Like `findName`, but throws an `InputError` that suggests a choice. */
export function matchName(what: string, typed: string, choices: readonly string[]): string {
  const name = findName(typed, choices);
  if (name === undefined) throw unknownName(what, typed, choices);
  return name;
}

/** Text with its first letter in upper case. */
export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A parameter's name for people: `preySpeed` becomes "Prey speed". */
export function spaced(name: string): string {
  return capital(name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}
