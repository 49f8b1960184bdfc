/** The text of a file of tracks, or what to export in place of a file that is not text. */
import { InputError } from "../engine/errors.ts";
import { decodeText } from "../text/decode.ts";

const NUMPY = 'From TRex, export with "-output_format csv". From idtracker.ai, add "csv" to the ' +
  "trajectories' formats. From Python, write it with numpy.savetxt.";
const SHEET = "This is a spreadsheet. Save its sheet as CSV.";

/** By how the file starts. */
const FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^\x89HOIK/, 'This is a recording. Write its tracks with "hoik replay export".'],
  [
    /^\x89HDF/,
    "This is an HDF5 file (.h5 or .slp). From DeepLabCut, export CSV with save_as_csv=True or " +
    'analyze_videos_converth5_to_csv. From SLEAP, use "Export Analysis CSV".',
  ],
  [/^\x93NUMPY/, `This is a NumPy array (.npy). ${NUMPY}`],
  [/^PK[^]{28}[ -~]*?\.npy/, `This is a NumPy archive (.npz). ${NUMPY}`],
  [/^PK[^]{28}(\[Content_Types]|_rels\/|docProps\/|xl\/|mimetype)|^\xd0\xcf/, SHEET],
  [/^MATLAB \d/, "This is a MATLAB file. Write its table as CSV with writematrix or writetable."],
  [/^PAR1/, "This is a Parquet file. Write its table as CSV."],
  [/^PK[^ -~]{2}|^[^ -~]\x8b/, "This is a compressed file. Unpack it, or save its table as CSV."],
];

export function textOf(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 256));
  const [, known] = FORMATS.find(([signature]) => signature.test(start)) ?? [];
  if (known !== undefined) throw new InputError(known, "not_tracks");
  const text = decodeText(bytes);
  const problem = text.includes("\0")
    ? "This is not a text file. Export the tracks as CSV, in UTF-8."
    : !/\S/.test(text)
    ? "This file is empty."
    : /^\s*(\{|\[\s*[[{]|<[?!]?\w+[\s>]\s*[^,\s])/.test(text.slice(0, 256))
    ? "This is JSON or XML, and not a table. Export the tracks as CSV."
    : undefined;
  if (problem !== undefined) throw new InputError(problem, "not_tracks");
  return text;
}
