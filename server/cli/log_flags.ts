import { setLogFormat } from "../log.ts";
import type { Flag, ParsedArgs } from "./command.ts";

export const LOG_FLAGS: Readonly<Record<string, Flag>> = {
  "log-format": { value: "text|json", help: "How the log is written. Default: text." },
};

export function setUpLog(given: ParsedArgs): void {
  setLogFormat(given.text("log-format") ?? "text");
}
