/** Finds the columns of positions by their headings, and whose each is. */
import { valuesOf } from "./column_values.ts";
import { axisIn, type Heading, wordsOf } from "./headings.ts";
import type { Point } from "./layout.ts";
import type { Table } from "./table.ts";

const NOT_A_PLACE = new RegExp(
  "^(vel|velocity|speed|acc|accel|acceleration|delta|diff|displacement|heading|dir|direction|" +
    "orientation|force|std|sd|err|error|var|size|offset|aim)$",
);
/** These mark a rate only beside the same heading without them, since they may be animals' names. */
const RATE_LETTER = /^[vad]$/;
const LIKELIHOOD = ["likelihood", "score", "conf", "confidence"];
export const BODY_WORD = new RegExp(
  "^(head|nose|snout|mouth|beak|eye|ear|neck|thorax|abdomen|body|trunk|spine|back|hip|tail|" +
    "tailbase|tip|base|fin|wing|leg|paw|mid|[wp]?centroid|center|centre)$",
);

/** How the animals of a one-animal DeepLabCut project are told apart: "fish1_head", "tail_rat2". */
const NUMBERED_ANIMAL = new RegExp(
  "\\b(animal|individual|ind|subject|fish|zebrafish|larva|tadpole|mouse|rat|fly|ant|bee|bird|" +
    "chick|worm) (\\d+|[a-z])\\b",
);

interface Group {
  readonly words: readonly string[];
  /** By axis. */
  readonly headings: Heading[];
}

/**
 * The headings of each point. A heading that comes again starts another.
 *
 * @param owner What the levels above a column call it, if they are known to name points.
 */
function groupsOf(headings: readonly Heading[], owner: (column: number) => string): Group[] {
  const groups = new Map<string, Group>();
  const counts = new Map<string, number>();
  for (const heading of headings) {
    const at = axisIn(heading);
    if (at < 0 || heading.unit?.includes("/")) continue;
    const words = heading.words.toSpliced(at, 1);
    if (words.some((word) => NOT_A_PLACE.test(word))) continue;
    const own = `${owner(heading.column)}/${heading.name}/${heading.unit}`;
    counts.set(own, (counts.get(own) ?? 0) + 1);
    const key = `${owner(heading.column)}/${words.join(" ")}/${heading.unit}/${counts.get(own)}`;
    if (!groups.has(key)) groups.set(key, { words, headings: [] });
    groups.get(key)!.headings["xyz".indexOf(heading.words[at])] = heading;
  }
  const all = [...groups.values()];
  // One axis alone may have the unit written out.
  for (const group of all.filter(({ headings: [x, y] }) => x && !y)) {
    const name = group.words.join();
    const other = all.find(({ words, headings: [x, y] }) => !x && y && words.join() === name);
    if (other !== undefined) group.headings.splice(1, 2, ...other.headings.splice(1));
  }
  const whole = all.filter(({ headings: [x, y] }) => x && y);
  const names = new Set(whole.map(({ words }) => words.join()));
  return whole.filter(({ words }) =>
    !words.some((word, at) => RATE_LETTER.test(word) && names.has(words.toSpliced(at, 1).join()))
  );
}

/** A level of a header, in which an empty cell repeats the one on its left. */
function levelAt(level: readonly string[] | undefined, column: number): string {
  let at = column;
  while (at > 0 && !level?.[at]) at--;
  return level?.[at] ?? "";
}

/** The animal and the body part in a heading's words, such as "fish 1 head" or "tail 2". */
function splitName(cell: string, words: readonly string[]): [string, string] {
  const dotted = /^([^.]+)\.([^.]+)\.[xyz]$/i.exec(cell);
  if (dotted !== null && !/^\d+$/.test(dotted[2])) return [wordsOf(dotted[1]).join(" "), dotted[2]];
  const number = words.findLastIndex((word) => /^\d/.test(word));
  const body = words.findIndex((word) => BODY_WORD.test(word));
  const first = words.findIndex((word) => /^\d/.test(word));
  const ofPart = (word: string, at: number) =>
    body > first && first >= 0 ? at > first : BODY_WORD.test(word) || (number >= 0 && at > number);
  const pick = (part: boolean) => words.filter((word, at) => ofPart(word, at) === part).join(" ");
  return [pick(false), pick(true)];
}

/** Gives each part to the animal that its name has, if the names have several. */
function byNamedAnimal(points: Point[]): Point[] {
  const named = points.flatMap((point) => {
    const name = wordsOf(point.part).join(" ");
    const [animal] = NUMBERED_ANIMAL.exec(name) ?? [];
    return animal ? { ...point, animal, part: wordsOf(name.replace(animal, "")).join(" ") } : [];
  });
  const partsOf = Map.groupBy(named, ({ animal }) => animal);
  // "fish_l_eye" and "fish_r_eye" are of one fish, whose sides they name.
  const sided = [...partsOf.keys()].every((animal) => / [lr]$/.test(animal));
  return partsOf.size > 1 && !sided ? named : points;
}

/** A box's columns, as the MOT format names them. */
function boxOf(headings: readonly Heading[]): Point[] {
  const [left, top, width, height] = ["left", "top", "w|width", "h|height"].map((word) =>
    headings.find(({ name }) => new RegExp(`^((bb|bbox|box) )?(${word})$`).test(name))
  );
  if (!left || !top || !width || !height) return [];
  const [axes, size] = [[left.column, top.column], [width.column, height.column]];
  const likelihood = headings.find(({ name }) => LIKELIHOOD.includes(name))?.column;
  return [{ animal: "", part: "", axes, size, unit: left.unit ?? "px", likelihood }];
}

/** The level of a DeepLabCut header that has this label, or would if its column had been kept. */
export function levelOf({ above, header }: Table, label: string): readonly string[] | undefined {
  const labelled = (name: string) =>
    above.findLast((cells) =>
      cells[header.indexOf("coords")] === name || cells.find(Boolean)?.toLowerCase() === name
    );
  if (labelled("bodyparts") !== undefined || !header.includes("likelihood")) return labelled(label);
  const names = (cells: readonly string[]) => cells.filter((cell) => cell && cell !== "scorer");
  const scorer = above.findIndex((cells) =>
    names(cells).length === names(header).length && new Set(names(cells)).size === 1
  );
  const labels = [["scorer", "bodyparts"], ["scorer", "individuals", "bodyparts"]]
    .find(({ length }) => scorer >= 0 && length === above.length - scorer);
  return labels?.includes(label) ? above[scorer + labels.indexOf(label)] : undefined;
}

/** @param long Whether a row is one animal's, so that all its points are parts of that. */
export function findPoints(table: Table, headings: readonly Heading[], long: boolean): Point[] {
  const box = boxOf(headings);
  if (box.length > 0) return box;
  const parts = levelOf(table, "bodyparts");
  const over = parts && table.above[table.above.indexOf(parts) - 1];
  const individuals = over === levelOf(table, "scorer") ? undefined : over;
  const owner = (column: number) => `${levelAt(individuals, column)}/${levelAt(parts, column)}`;
  const groups = groupsOf(headings, owner);
  const likelihoods = new Map(
    headings.filter(({ name }) => LIKELIHOOD.includes(name))
      .map(({ column }) => [owner(column), column]),
  );
  const repeated = groups.length > 1 && groups.every(({ words }) => words.length === 0);
  const units = new Set(groups.map(({ headings: [x] }) => x.unit));
  const levels = table.above.slice(-2).filter((cells) =>
    new Set(groups.map(({ headings: [x] }) => levelAt(cells, x.column))).size > 1
  );
  // Beside plain x and y, "x_smooth" is the same animal again, but "x.1" is another.
  const alternatives = groups.some(({ words }) => words.length === 0) && !repeated &&
    !groups.some(({ words }) => /\d/.test(words.join()));
  const namesakes = Map.groupBy(groups, ({ words }) => words.join(" "));
  const byName = new Map(headings.map((heading) => [heading.words.toSorted().join(), heading]));
  const beside = (words: readonly string[], others: readonly string[]) =>
    others.map((word) => byName.get([...words, word].sort().join())).find(Boolean)?.column;

  const points = groups.map(({ words, headings: [x, y, z] }, index): Point => {
    const name = words.join(" ");
    let [animal, part] = parts !== undefined
      ? [levelAt(individuals, x.column), levelAt(parts, x.column)]
      : long || alternatives
      ? ["", name || (repeated && units.size === 1 ? String(index + 1) : "")]
      : repeated && levels.length > 0
      ? [levelAt(levels[0], x.column), levelAt(levels[1], x.column)]
      : repeated && units.size === 1
      ? [String(index + 1), ""]
      : splitName(table.header[x.column], words);
    const twin = units.size > 1 && !alternatives && namesakes.get(name)!.length > 1;
    if (twin) part = `${part} ${x.unit ?? ""}`.trim();
    const next = headings[(z ?? y).column + 1];
    const likelihood = parts !== undefined
      ? likelihoods.get(owner(x.column))
      : repeated
      ? LIKELIHOOD.includes(next?.name) ? next.column : undefined
      : beside(words, LIKELIHOOD);
    const id = animal === "" ? undefined : beside(wordsOf(animal), ["track", "id"]);
    const axes = [x, y, z].filter(Boolean).map(({ column }) => column);
    return { animal, part, axes, unit: x.unit, likelihood, id };
  });
  const flat = points.every(({ axes }) => axes.length < 3 || valuesOf(table, axes[2]).length === 0);
  // DeepLabCut files its landmarks, which belong to no animal, under "single".
  const animals = individuals !== undefined
    ? points.filter(({ animal }) => animal !== "single")
    : parts !== undefined
    ? byNamedAnimal(points)
    : points;
  return (animals.length > 0 ? animals : points)
    .map((point) => flat ? { ...point, axes: point.axes.slice(0, 2) } : point);
}
