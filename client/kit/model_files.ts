/** Reads the model file that someone has chosen, or sent a link to. */
import { InputError } from "../../shared/engine/errors.ts";
import { MAX_MODEL_BYTES, readModelText } from "../../shared/text/model_text.ts";
import { refusal, type Reply } from "../api/api.ts";

/** The text of a file. A refusal names the file. */
export async function readModelFile(file: File): Promise<Reply<string>> {
  const refuse = (message: string) => refusal(`${file.name}: ${message}`);
  if (file.size > MAX_MODEL_BYTES) return refuse("This is too large to be a model file.");
  const bytes = await file.arrayBuffer().catch(() => null);
  if (bytes === null) return refuse("The file cannot be read. Choose it again.");
  try {
    return { ok: true, body: readModelText(new Uint8Array(bytes)) };
  } catch (error) {
    if (error instanceof InputError) return refuse(error.message);
    throw error;
  }
}

/** The model file in a link to the editor, an arena or the lab, or null if it carries none. */
export function sourceIn(link: string): string | null {
  return new URLSearchParams(link.trim().replace(/^[^#]*#/, "")).get("source");
}
