import { InputError } from "../engine/errors.ts";
import { readNumber } from "../engine/params.ts";
import { decodeText } from "../text/decode.ts";
import { findName } from "../text/names.ts";
import { JsonSource } from "./json_source.ts";

/**
 * Parses a JSON file that people may type. Throws an `InputError` if it is too large, no JSON, or of
 * a later version than `latest`.
 *
 * @param what Such as "scenario".
 */
export function openFile(
  file: Uint8Array | string,
  what: string,
  latest: number,
  maxBytes: number,
): JsonSource {
  if (file.length > maxBytes) {
    const size = maxBytes >= 1 << 20 ? `${maxBytes >> 20} MiB` : `${maxBytes >> 10} KiB`;
    throw new InputError(`A ${what} may have ${size}.`, "too_large");
  }
  const text = typeof file === "string" ? file.replace(/^\uFEFF/, "") : decodeText(file);
  if (text.includes("\0")) {
    throw new InputError(`This is not a text file. Save the ${what} as UTF-8.`, "invalid_json");
  }
  const source = new JsonSource(text);
  const fields = [...source.fields(source.root, "field", null)];
  const node = fields.find(([name]) => findName(name, ["version"]))?.[1];
  if (node === undefined) return source;
  return source.at(node, () => {
    const range = { kind: "integer", min: 1, max: Number.MAX_SAFE_INTEGER } as const;
    if (readNumber("version", source.numeral(node), range) <= latest) return source;
    throw new InputError(`This ${what} is from a newer Hoik Arena. Upgrade.`, "newer_version");
  });
}
