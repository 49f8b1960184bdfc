import type { Node } from "jsonc-parser";
import { fromBase64 } from "../engine/base64.ts";
import { InputError } from "../engine/errors.ts";
import { FILE_MODEL, type Model, type PieceKind } from "../engine/model.ts";
import { type Params, type ParamSpec, readNumber, readParams } from "../engine/params.ts";
import type { ColumnType, StoredSnapshot } from "../engine/stored_snapshot.ts";
import { located } from "../models/model_file.ts";
import { modelOf, MODELS, refOf } from "../models/registry.ts";
import { MAX_SEED } from "../models/setup.ts";
import { optionsOf } from "../rules/placement.ts";
import {
  changeSettings,
  DEFAULT_SETTINGS,
  SETTING_NAMES,
  SETTINGS_SCHEMA,
} from "../rules/settings.ts";
import { findName } from "../text/names.ts";
import type { JsonSource } from "./json_source.ts";
import { openFile } from "./open_file.ts";
import {
  PIECE_KINDS,
  presetNames,
  readPiece,
  resolveScenario,
  type Scenario,
  type ScenarioRequest,
  type WildPiece,
} from "./scenario.ts";
import { SCENARIO_VERSION } from "./write.ts";

/** Room for the state of the largest live arena. */
export const MAX_SCENARIO_BYTES = 48 * 1024 * 1024;

const FIELDS = "version model source preset seed params settings pieces state".split(" ");
const PIECE_FIELDS = ["kind", "x", "y", "option"];
const TRUTHS: Readonly<Record<string, boolean>> = { true: true, false: false };

function valueFor(source: JsonSource, node: Node, spec: ParamSpec | undefined): unknown {
  if (spec !== undefined && spec.kind !== "choice") return source.numeral(node, spec.max);
  if (node.type !== "string") return source.value(node);
  if (spec !== undefined) return findName(node.value, spec.options) ?? node.value;
  return TRUTHS[findName(node.value, Object.keys(TRUTHS)) ?? ""] ?? node.value;
}

function readValues(
  source: JsonSource,
  fields: Map<string, Node>,
  schema: Readonly<Record<string, ParamSpec>>,
  check: (values: Record<string, unknown>) => unknown,
): Record<string, unknown> {
  return Object.fromEntries([...fields].map(([name, node]) => {
    const value = valueFor(source, node, schema[name]);
    source.at(node, () => check({ [name]: value }));
    return [name, value];
  }));
}

function readPieces(source: JsonSource, list: Node, model: Model, params: Params): WildPiece[] {
  const { width, height } = model.space(params);
  return source.expect(list, "array", "a list of pieces").children!.map((node) =>
    source.at(node, () => {
      const fields = source.fields(node, "field", PIECE_FIELDS);
      const [kind, x, y] = ["kind", "x", "y"].map((name) => {
        if (fields.has(name)) return fields.get(name)!;
        throw new InputError(`This piece has no "${name}". Each needs "kind", "x" and "y".`);
      });
      const option = fields.get("option");
      const options = optionsOf(model.info);
      return readPiece(model, params, {
        kind: source.word(kind, "kind", PIECE_KINDS) as PieceKind,
        x: source.numeral(x, width) as number,
        y: source.numeral(y, height) as number,
        option: option && (options ? source.word(option, "option", options) : option.value),
      });
    })
  );
}

function readState(source: JsonSource, state: Node): StoredSnapshot {
  return Object.fromEntries(
    [...source.fields(state, "column", null)].map(([name, node]) =>
      source.at(node, () => {
        const text: string = source.expect(node, "string", "text").value;
        const bytes = text[3] === ":" ? fromBase64(text.slice(4)) : null;
        if (bytes !== null) return [name, [text.slice(0, 3) as ColumnType, bytes]];
        throw new InputError('The saved state is damaged. Remove "state" to start from the seed.');
      })
    ),
  );
}

/** What an object with some of a scenario's fields asks for. Throws an `InputError`. */
export function readRequestAt(
  source: JsonSource,
  root: Node,
  names: readonly string[],
): ScenarioRequest {
  const fields = source.fields(root, "field", names);
  const read = <T>(name: string, reader: (node: Node) => T): T | undefined => {
    const node = fields.get(name);
    return node && source.at(node, () => reader(node));
  };
  const ids = [...MODELS.map(({ info }) => info.id), FILE_MODEL];
  const ref = {
    model: read("model", (node) => source.word(node, "model", ids)),
    source: read("source", (node) => source.expect(node, "string", "a model file's text").value),
  };
  const model = source.at(
    fields.get("source") ?? fields.get("model") ?? root,
    () => located((line, column) => `In "source" at ${line}:${column}`, () => modelOf(ref)),
  );
  const schema = model.info.params;
  const seeds = { kind: "integer", min: 0, max: MAX_SEED } as const;
  const request: ScenarioRequest = {
    ...refOf(model),
    preset: read("preset", (node) => source.word(node, "preset", presetNames(model))),
    seed: read("seed", (node) => readNumber("seed", source.numeral(node, MAX_SEED), seeds)),
    params: read("params", (node) => {
      const given = source.fields(node, "parameter", Object.keys(schema));
      return readValues(source, given, schema, (values) => readParams(schema, values));
    }),
    settings: read("settings", (node) => {
      const given = source.fields(node, "setting", SETTING_NAMES);
      const check = (values: object) => changeSettings(DEFAULT_SETTINGS, values);
      return readValues(source, given, SETTINGS_SCHEMA, check);
    }),
  };
  const { params } = source.at(
    fields.get("params") ?? root,
    () => resolveScenario(request),
  );
  return {
    ...request,
    pieces: read("pieces", (node) => readPieces(source, node, model, params)),
    state: read("state", (node) => readState(source, node)),
  };
}

/** What a scenario file asks for, with each value checked and nothing filled in. */
export function readScenarioRequest(file: Uint8Array | string): ScenarioRequest {
  const source = openFile(file, "scenario", SCENARIO_VERSION, MAX_SCENARIO_BYTES);
  return readRequestAt(source, source.root, FIELDS);
}

/** Reads a scenario file. Throws an `InputError` with the place and the likely fix. */
export function readScenario(file: Uint8Array | string): Scenario {
  return resolveScenario(readScenarioRequest(file));
}

/** As `readScenarioRequest`, for a file's bytes as the HTTP API takes them. */
export function readScenarioBase64(text: string): ScenarioRequest {
  const file = fromBase64(text);
  if (file !== null) return readScenarioRequest(file);
  throw new InputError('Cannot read "scenario": expected an object, or a file in base64.');
}
