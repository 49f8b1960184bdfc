/** Reads a lesson file, as forgivingly as a scenario. */
import type { Node } from "jsonc-parser";
import { InputError, quote, unknownName } from "../engine/errors.ts";
import type { Model } from "../engine/model.ts";
import { readNumber } from "../engine/params.ts";
import { modelOf } from "../models/registry.ts";
import { STEP_TYPES, type StepType, WORDS } from "../protocol/lesson.ts";
import { GAME_MODES } from "../rules/game_info.ts";
import { checkLive } from "../rules/live_limits.ts";
import { cleanLine } from "../rules/names.ts";
import { openFile } from "../scenario/open_file.ts";
import type { JsonSource } from "../scenario/json_source.ts";
import { readRequestAt } from "../scenario/read.ts";
import { resolveScenario } from "../scenario/scenario.ts";
import { findName } from "../text/names.ts";
import { curveOf } from "./curve.ts";
import * as format from "./lesson.ts";
import type { Lesson, LessonWorld, Step } from "./lesson.ts";

const FIELDS = ["version", "title", "summary", "language", "words", "steps"];
const WORLD_FIELDS = [
  "version",
  "model",
  "source",
  "preset",
  "seed",
  "params",
  "settings",
  "pieces",
];
const LANGUAGE = /^[a-z]{2,3}(-[a-z\d]{2,8}){0,3}$/i;

/** Reads each kind of value, and gives an error its place. */
class Reader {
  constructor(readonly source: JsonSource) {}

  /** Lines that are safe to show. A list of lines is taken too, since JSON has no long strings. */
  text(node: Node, most = format.MAX_TEXT_LENGTH): string {
    const lines = (node.type === "array" ? node.children! : [node]).flatMap((part) =>
      part.type === "number"
        ? [String(part.value)]
        : (this.source.expect(part, "string", "text in quotes").value as string).split(/\r\n?|\n/)
    );
    const text = lines.map(cleanLine).join("\n").trim();
    const { length } = [...text];
    return length <= most
      ? text
      : this.refuse(node, `This may have ${most} characters, not ${length}.`);
  }

  line(node: Node): string {
    return this.text(node, format.MAX_LINE_LENGTH).replace(/\n+/g, " ");
  }

  number(node: Node, name: string, min: number, max: number, whole = false): number {
    const range = { kind: whole ? "integer" : "number", min, max } as const;
    return this.source.at(node, () => readNumber(name, this.source.numeral(node, max), range));
  }

  /** One value stands for a list of one. */
  list<T>(node: Node, fewest: number, most: number, read: (item: Node) => T): T[] {
    const items = node.type === "array" ? node.children! : [node];
    if (items.length >= fewest && items.length <= most) return items.map(read);
    return this.refuse(node, `Expected a list of ${fewest} to ${most}, not of ${items.length}.`);
  }

  refuse(node: Node, message: string): never {
    return this.source.at(node, () => {
      throw new InputError(message);
    });
  }
}

function readWorld({ source }: Reader, node: Node): LessonWorld {
  const world = readRequestAt(source, node, WORLD_FIELDS);
  source.at(node, () => checkLive(modelOf(world), resolveScenario(world).params));
  return JSON.parse(JSON.stringify(world));
}

/** The id of an earlier step of one of some types. */
function readReference(
  reader: Reader,
  node: Node,
  earlier: readonly Step[],
  types: readonly StepType[],
): string {
  const ids = earlier.flatMap((step) => types.includes(step.type) && step.id ? [step.id] : []);
  const [typed, type] = [reader.line(node), types.join(" or ")];
  if (ids.length === 0) reader.refuse(node, `No earlier ${type} has the id ${quote(typed)}.`);
  return reader.source.at(node, () => {
    const id = findName(typed, ids);
    if (id === undefined) throw unknownName(type, typed, ids);
    return id;
  });
}

function readStep(reader: Reader, node: Node, earlier: readonly Step[]): Step {
  const { source } = reader;
  const typeNode = [...source.fields(node, "field", null)].find(([name]) =>
    findName(name, ["type"])
  );
  if (!typeNode) {
    reader.refuse(node, `This step has no "type". Choose from: ${STEP_TYPES.join(", ")}.`);
  }
  const type = source.word(typeNode[1], "type", STEP_TYPES) as StepType;
  const fields = source.fields(node, "field", [...format.COMMON_FIELDS, ...format.FIELDS_OF[type]]);
  const world = fields.has("world") ? readWorld(reader, fields.get("world")!) : undefined;
  const held = world ?? earlier[format.worldStepAt({ steps: earlier }, earlier.length - 1)]?.world;
  const model = (): Model =>
    held
      ? modelOf(held)
      : reader.refuse(node, `This ${type} needs a "world", here or in an earlier step.`);
  const names = () => model().info.metrics.map(({ name }) => name);
  const numbers = () =>
    Object.entries(model().info.params).flatMap(([name, { kind }]) =>
      kind === "choice" ? [] : name
    );
  const READ: Record<keyof Step, (node: Node) => unknown> = {
    type: () => type,
    id: (node) => reader.line(node),
    title: (node) => reader.line(node),
    text: (node) => reader.text(node),
    notes: (node) => reader.text(node),
    minutes: (node) => reader.number(node, "minutes", 0, 600),
    world: () => world,
    options: (node) => reader.list(node, 2, format.MAX_OPTIONS, (item) => reader.line(item)),
    // A match of teams has two rounds, and a trial one.
    game: (node) =>
      source.word(node, "game", GAME_MODES.filter((mode) => type === "play" || mode !== "teams")),
    measure: (node) =>
      reader.list(
        node,
        1,
        type === "curve" ? 1 : format.MAX_MEASURES,
        (item) => source.word(item, "metric", names()),
      ),
    seconds: (node) => reader.number(node, "seconds", 5, 3600, true),
    warmUp: (node) => reader.number(node, "warmUp", 0, 600, true),
    of: (node) =>
      reader.list(
        node,
        1,
        format.MAX_COMPARED,
        (item) => readReference(reader, item, earlier, format.comparedWith(type)),
      ),
    prediction: (node) => readReference(reader, node, earlier, ["vote"]),
    vary: (node) => source.word(node, "parameter", numbers()),
    from: (node) => reader.number(node, "from", -1e9, 1e9),
    to: (node) => reader.number(node, "to", -1e9, 1e9),
    edit: (node) =>
      source.word({ ...node, type: "string", value: `${node.value}` }, "answer", [
        "true",
        "false",
      ]) === "true",
  };
  const step = Object.fromEntries(
    Object.entries(READ).flatMap(([name, read]) => {
      const value = fields.has(name) ? read(fields.get(name)!) : "";
      return value === "" ? [] : [[name, value]];
    }),
  ) as unknown as Step;

  const need = (name: keyof Step) =>
    step[name] ?? reader.refuse(node, `This ${type} needs "${name}".`);
  if (step.id !== undefined && findName(step.id, earlier.flatMap(({ id }) => id ?? []))) {
    reader.refuse(fields.get("id")!, `An earlier step has the id ${quote(step.id)}.`);
  }
  if (type === "vote" || type === "write") need("title");
  if (type === "vote" && (need("options") as string[]).includes("")) {
    reader.refuse(fields.get("options")!, "One of the options is empty.");
  }
  if (type === "trial" && model() && (step.game === undefined) === (step.measure === undefined)) {
    reader.refuse(node, 'A trial needs either "measure" or "game".');
  }
  if (step.edit && model().source === undefined) {
    reader.refuse(node, 'With "edit", the world must be a model file, given as "source".');
  }
  if (type === "curve") {
    (need("vary"), need("measure"), source.at(node, () => curveOf(step, held!)));
  }
  return step;
}

/** Throws an `InputError` with the place and the likely fix. */
export function readLesson(file: Uint8Array | string): Lesson {
  const source = openFile(file, "lesson", format.LESSON_VERSION, format.MAX_LESSON_BYTES);
  const reader = new Reader(source);
  const { title, summary, language, words, steps: list } = Object.fromEntries(
    source.fields(source.root, "field", FIELDS),
  ) as Partial<Record<string, Node>>;
  if (list === undefined) return reader.refuse(source.root, 'A lesson needs "steps".');
  const steps: Step[] = [];
  reader.list(list, 1, format.MAX_STEPS, (node) => steps.push(readStep(reader, node, steps)));
  const tag = language && reader.line(language).replaceAll("_", "-");
  if (tag && !LANGUAGE.test(tag)) {
    reader.refuse(language, 'Expected a language tag, such as "de" or "pt-BR".');
  }
  const phrases = words && [...source.fields(words, "word", Object.keys(WORDS))]
    .map(([name, node]) => [name, reader.line(node)]).filter(([, phrase]) => phrase !== "");
  return {
    version: format.LESSON_VERSION,
    title: title && reader.line(title) || "Lesson",
    ...summary && { summary: reader.text(summary) },
    ...tag && { language: tag },
    ...phrases && { words: Object.fromEntries(phrases) },
    steps,
  };
}
