import { InputError } from "../engine/errors.ts";
import { decodeText } from "./decode.ts";

export const MODEL_EXTENSION = ".flock";
/** What a model file is called beside a lab's results. */
export const MODEL_FILE_NAME = `model${MODEL_EXTENSION}`;
/** Past this, a file is surely no model, and is not read. The compiler has the exact limit. */
export const MAX_MODEL_BYTES: number = 1 << 20;

/** The text of a model file, alike however its lines end. Throws an `InputError` if it has none. */
export function readModelText(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  if (text.includes("\0")) throw new InputError("This is not a text file. Save it as UTF-8.");
  return plainLines(text);
}

/** A text whose lines all end in LF. */
export function plainLines(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
