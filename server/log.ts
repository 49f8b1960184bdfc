/** The log of a server, relay or worker: one record a line, on standard error. */
import pino from "pino";
import { unknownName } from "../shared/engine/errors.ts";
import { print } from "./output.ts";

const FORMATS = ["text", "json"];
/** What could end a line, steer a terminal or reorder the text around it. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

let format = "text";

/** The escapes are JSON's, so a line of JSON keeps its meaning. */
function escaped(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** Keeps these three and no more, since an error's other properties may hold a whole request. */
function describeError(error: unknown): { type?: string; message: string; stack?: string } {
  if (!(error instanceof Error)) return { message: String(error) };
  return { type: error.name, message: error.message, stack: error.stack };
}

/** A record for people: its time, level, message and fields, then an error's stack, indented. */
function asText(record: string): string {
  const { time, level, msg, err, ...fields } = JSON.parse(record);
  const pairs = Object.entries(fields).map(([name, value]) =>
    `${name}=${
      typeof value === "string" && /^[\w.:/-]+$/.test(value) ? value : JSON.stringify(value)
    }`
  );
  const head = [time.replace(/\.\d+/, ""), level.toUpperCase().padEnd(5), msg, ...pairs].join(" ");
  const trace: string[] = (err?.stack ?? err?.message)?.split("\n") ?? [];
  return [head, ...trace.map((line) => `    ${line}`)].map(escaped).join("\n");
}

/** The process goes on, or goes on stopping, when its terminal has closed or its log is full. */
function ifWritable(write: () => void): void {
  try {
    write();
  } catch { /* There is nowhere to say so. */ }
}

/** `log.warn({ arena }, "It is slow.")`, with the fields optional. An error goes in the field `err`. */
export const log: Pick<pino.Logger, "info" | "warn" | "error"> = pino({
  base: null,
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (level) => ({ level }) },
  serializers: { err: describeError },
  redact: ["token", "password", "passcode"].flatMap((name) => [name, `*.${name}`]),
}, {
  // Written at once, so that nothing is lost when the process exits.
  write(record) {
    const line = logsJson() ? escaped(record.trimEnd()) : asText(record);
    ifWritable(() => console.error(line));
  },
});

export function setLogFormat(chosen: string): void {
  if (!FORMATS.includes(chosen)) throw unknownName("format", chosen, FORMATS);
  format = chosen;
}

/** Whether a program reads the output, so that nothing but records may be written. */
export function logsJson(): boolean {
  return format === "json";
}

/** Prints `text` for people. A program gets a record in its place, which must hold no secret. */
export function announce(text: string, fields: object = {}, message: string = text): void {
  if (logsJson()) log.info(fields, message);
  else ifWritable(() => print(text));
}
