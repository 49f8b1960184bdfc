import { spreadsheetText } from "../../shared/csv/write.ts";
import { InputError } from "../../shared/engine/errors.ts";

/** Browsers fail in their own ways on files much larger than this. */
const MAX_TABLE_BYTES = 500_000_000;
/** The page is held up for about this long at a time. */
const SLICE_MS = 12;

/** Yields to rendering and input. Unlike a timer, this is not slowed in a hidden tab. */
function yieldToPage(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

export function* forSpreadsheets(pieces: Iterable<string>): Generator<string> {
  let count = 0;
  for (const piece of pieces) yield count++ === 0 ? spreadsheetText(piece) : piece;
}

interface Options {
  readonly signal: AbortSignal;
  /** Called with how many pieces have been taken so far. */
  onProgress(pieces: number): void;
  /** @default MAX_TABLE_BYTES */
  readonly limit?: number;
}

/** Joins the pieces of a CSV table into a file, a slice of time at a go. */
export async function csvBlob(pieces: Iterable<string>, options: Options): Promise<Blob> {
  const { signal, onProgress, limit = MAX_TABLE_BYTES } = options;
  const parts: Blob[] = [];
  let slice: string[] = [];
  let [bytes, taken, since] = [0, 0, performance.now()];
  const flush = () => {
    parts.push(new Blob([slice.join("")]));
    slice = [];
    bytes += parts.at(-1)!.size;
    if (bytes <= limit) return;
    throw new InputError(
      `The table would be over ${limit / 1e6} MB. Choose a shorter span, or fewer frames.`,
      "too_large",
    );
  };
  for (const piece of pieces) {
    slice.push(piece);
    taken++;
    if (performance.now() - since < SLICE_MS) continue;
    flush();
    onProgress(taken);
    await yieldToPage();
    signal.throwIfAborted();
    since = performance.now();
  }
  flush();
  return new Blob(parts, { type: "text/csv;charset=utf-8" });
}
