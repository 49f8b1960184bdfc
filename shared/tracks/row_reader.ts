/** Takes the positions out of a table's rows. */
import { type DecimalMark, decimalMarkOf } from "../csv/numbers.ts";
import type { CsvRecord } from "../csv/read.ts";
import { InputError, quote } from "../engine/errors.ts";
import type { AgentKind } from "../engine/model.ts";
import { clockSeconds, isMissing, isNumeric, nameIn, numberOf, textIn } from "./cells.ts";
import { ambiguous, columnName, type Layout, type Point } from "./layout.ts";
import { findColumn } from "./named_columns.ts";
import type { Bodies } from "./parts.ts";
import type { Sightings } from "./sightings.ts";
import { isComment, type Table, widthOf } from "./table.ts";
import type { TrackOptions } from "./tracks.ts";

/** Where both x and y are one of these, the position is missing. */
const SENTINELS = [-999, -9999];
/** Trackers mark a missing position with these too, but an animal may really be there. */
const DOUBTFUL = [0, -1];
/** Far beyond any place, and near where trackers that write single precision put infinity. */
const LARGEST = 1e30;
/** What is remembered of the texts in a column of ids. */
const MOST_CACHED = 100_000;
/** With a greater share of rows that name no frame, the column is more likely wrong than flawed. */
const MOST_UNTIMED = 0.1;
/** Rows with no id are one animal's if this share has a frame to itself. The rest are false finds. */
const ALONE = 0.99;
/** How a spreadsheet's last row starts if it sums up the others. */
const TOTAL = /^((grand )?totals?|sum|mean|average):?$/i;

type Cells = readonly string[];

const plural = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function decimalOf({ sample, delimiter }: Table, columns: number[]): DecimalMark | undefined {
  const cells = sample.slice(0, 2000).flatMap((cells) => columns.map((at) => cells[at] ?? ""))
    .filter(isNumeric);
  const commas = delimiter === ";" && !cells.some((cell) => cell.includes("."));
  return decimalMarkOf(cells) ?? (commas && cells.some((it) => it.includes(",")) ? "," : undefined);
}

/** Reads one file into sightings that other files may share. */
export class RowReader {
  readonly #decimal: DecimalMark | undefined;
  readonly #cutoff: number;
  readonly #filters: (readonly [column: number, value: string])[];
  /** The columns that hold a number in any row of data. */
  readonly #numeric: number[];
  readonly #position: number[];
  readonly #point: number[];
  /** By the text of an id, with its kind's; and by the place of an animal in a row. */
  readonly #byId = new Map<string, number>();
  readonly #byPlace: number[] = [];
  /** Without a column of frames: the rows so far of each id, and the empty rows not yet counted. */
  readonly #rowCounts = new Map<string, number>();
  #emptyRows = 0;
  readonly #counts = {
    rows: 0,
    text: 0,
    firstText: 0,
    untimed: 0,
    firstUntimed: 0,
    unlikely: 0,
    ignored: 0,
    anonymous: 0,
    doubtful: 0,
  };
  /** The latest doubtful mark met. */
  #doubtful = 0;
  #oneAnimal: boolean | undefined;
  #line = 0;

  /** @param file Names the animals that the table does not, if there are several files. */
  constructor(
    private readonly table: Table,
    private readonly layout: Layout,
    private readonly chosen: Bodies,
    private readonly options: TrackOptions,
    private readonly seen: Sightings,
    private readonly file: string,
  ) {
    const axes = chosen.bodies.flat().flatMap((point) => point.axes);
    this.#numeric = [layout.frame, layout.time?.column, ...axes].filter((it) => it !== undefined);
    this.#decimal = options.decimal ?? decimalOf(table, this.#numeric);
    this.#cutoff = options.likelihood ?? layout.cutoff ?? -Infinity;
    this.#filters = Object.entries(options.where ?? {})
      .map(([name, value]) => [findColumn(table, "where", name), value.trim()]);
    this.#position = chosen.bodies[0][0].axes.map(() => 0);
    this.#point = [...this.#position];
  }

  /** Returns notes on what it left out. */
  read(): string[] {
    const { firstLine, unfinished, width } = this.table;
    const notes: string[] = [];
    let last: CsvRecord | undefined;
    let before = 0;
    for (const row of this.table.rows()) {
      this.options.onRow?.();
      if (row.line < firstLine) continue;
      if (last !== undefined) this.#readRow(last);
      [last, before] = [row, last?.cells.length ?? 0];
    }
    if (last !== undefined && unfinished && last.cells.length < Math.min(before, width)) {
      notes.push(`Line ${last.line} is cut short, and is left out.`);
    } else if (last !== undefined && TOTAL.test(textIn(last.cells[0]))) {
      notes.push(`Line ${last.line} is a total, and is left out.`);
    } else if (last !== undefined) this.#readRow(last);
    return [...notes, ...this.#finish()];
  }

  #readRow({ line, cells }: CsvRecord): void {
    const { layout, seen, chosen: { bodies, rowsOf } } = this;
    this.#line = line;
    if (!this.#isData(cells)) return;
    for (const [column, value] of this.#filters) {
      if (textIn(cells[column]) !== value && nameIn(cells[column]) !== value) return;
    }
    if (rowsOf !== undefined && textIn(cells[layout.part!]) !== rowsOf) return;
    const kind = layout.kind === undefined ? "" : cells[layout.kind] ?? "";
    if (kind === "obstacle") return;
    this.#counts.rows++;
    const frame = this.#frameOf(cells);
    if (this.#isSet(cells, layout.missing)) return;
    for (let place = 0; place < bodies.length; place++) {
      if (!this.#locate(cells, bodies[place])) continue;
      if (frame < 0) {
        if (this.#counts.untimed++ === 0) this.#counts.firstUntimed = line;
        return;
      }
      if (this.#isSet(cells, layout.jumped)) seen.jumps.add(seen.frame.length);
      seen.add(frame, this.#animalOf(cells, place, kind), line, this.#position);
      layout.velocity?.forEach((at, axis) => seen.velocity[axis].push(this.#number(cells, at)));
    }
  }

  /** False for a blank line, a comment, and text such as a header that comes again. */
  #isData(cells: Cells): boolean {
    const { width, delimiter, header } = this.table;
    if (!(+cells[this.#numeric[0]] > 0) || cells[0].startsWith("#")) {
      if (widthOf(cells) === 0) {
        // Where rows are frames, a row of empty cells is one in which nothing was seen.
        if (cells.length > 1 && this.#counts.rows > 0) this.#emptyRows++;
        return false;
      }
      if (isComment(cells)) return false;
      const texts = this.#numeric.map((column) => textIn(cells[column]));
      if (
        !texts.some((text) => /^\W*\d/.test(text)) && !(cells.length > 1 && texts.every(isMissing))
      ) {
        if (this.#counts.text++ === 0) this.#counts.firstText = this.#line;
        return false;
      }
    }
    const long = cells.length > width && widthOf(cells) > width;
    if (!long && !(delimiter === " " && cells.length < width)) return true;
    const hint = !long
      ? "Between spaces, a missing value needs a mark such as NaN."
      : delimiter === ","
      ? "If commas are its decimal marks, save the file with semicolons or tabs between fields."
      : "Fix or remove it.";
    throw new InputError(
      `Line ${this.#line} has ${plural(widthOf(cells), "field")}, where the ` +
        `${header.length > 0 ? "header has" : "first lines have"} ${width}. ${hint}`,
    );
  }

  /** NaN for one that is missing. */
  #number(cells: Cells, column: number, unit?: string | null): number {
    let value: number | undefined;
    try {
      value = numberOf(cells[column], this.#decimal, unit ?? "");
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const both = error.message.replace(/ Write .*/, "");
      const message = `Line ${this.#line}: ${both} Give the file's decimal mark with --decimal.`;
      throw new InputError(message, error.reason);
    }
    if (value !== undefined) return value;
    throw new InputError(
      `Line ${this.#line}: cannot read ${quote(textIn(cells[column]))} in ` +
        `${columnName(this.table, column)}: expected a number, or an empty cell for a gap.`,
    );
  }

  #isSet(cells: Cells, column: number | undefined): boolean {
    if (column === undefined || cells[column] === "0") return false;
    return !/^(|0*[.,]?0*|false|no|f|n)$/i.test(textIn(cells[column]));
  }

  /** The index of a row's frame, or -1 if it names none. */
  #frameOf(cells: Cells): number {
    const { frame, time, id } = this.layout;
    let seconds = NaN;
    if (time !== undefined) {
      const cell = cells[time.column] ?? "";
      seconds = (cell.includes(":") ? clockSeconds(textIn(cell)) : undefined) ??
        this.#number(cells, time.column, "s") * time.seconds;
    }
    let key = frame === undefined ? seconds : this.#number(cells, frame);
    if (frame === undefined && time === undefined) {
      const name = id === undefined ? "" : `${cells[this.layout.kind ?? -1]} ${textIn(cells[id])}`;
      key = this.#rowCounts.get(name) ?? 0;
      for (; id === undefined && this.#emptyRows > 0; this.#emptyRows--) {
        this.seen.frameOf(key++, NaN);
      }
      this.#rowCounts.set(name, key + 1);
    }
    return Number.isNaN(key) ? -1 : this.seen.frameOf(key, seconds);
  }

  /** Puts the mean of some points into `#position`. False if any of them is missing. */
  #locate(cells: Cells, points: readonly Point[]): boolean {
    const position = this.#position.fill(0), point = this.#point;
    for (const { axes, size, likelihood, unit } of points) {
      let known = true;
      for (let axis = 0; axis < point.length; axis++) {
        point[axis] = this.#number(cells, axes[axis], unit);
        if (size !== undefined) point[axis] += this.#number(cells, size[axis], unit) / 2;
        known &&= Math.abs(point[axis]) < LARGEST;
        position[axis] += point[axis] / points.length;
      }
      if (!known) return false;
      const [x, y] = point;
      if (x === y && (x === this.options.missing || SENTINELS.includes(x))) return false;
      if (likelihood !== undefined && !this.#isLikely(cells, likelihood)) return false;
      if (x === y && DOUBTFUL.includes(x)) {
        this.#doubtful = x;
        this.#counts.doubtful++;
      }
    }
    return true;
  }

  #isLikely(cells: Cells, column: number): boolean {
    if (this.#cutoff > -Infinity) {
      if (!(this.#number(cells, column) < this.#cutoff)) return true;
      this.#counts.unlikely++;
    } else {
      if (!this.layout.ignoresZero || this.#number(cells, column) !== 0) return true;
      this.#counts.ignored++;
    }
    return false;
  }

  #animalOf(cells: Cells, place: number, kindCell: string): number {
    const [{ animal, id = this.layout.id }] = this.chosen.bodies[place];
    const key = id === undefined ? "" : kindCell === "" ? cells[id] : `${kindCell}\n${cells[id]}`;
    const plain = id === undefined && kindCell === "";
    const known = plain ? this.#byPlace[place] : this.#byId.get(key);
    if (known !== undefined) return known;

    const word = textIn(kindCell).toLowerCase();
    const kind: AgentKind = /^predators?$/.test(word) ? "predator" : "prey";
    const own = id === undefined ? `${this.file} ${animal}`.trim() || "0" : nameIn(cells[id]);
    // SLEAP leaves the track empty where a video has only one animal.
    const alone = own === null && this.#hasOneAnimal();
    if (own === null && !alone) {
      this.#counts.anonymous++;
      return this.seen.newAnimal("", kind);
    }
    const name = own ?? (this.file || "0");
    const index = this.seen.animalOf(
      /^(prey|predators?|)$/.test(word) ? name : `${word} ${name}`,
      kind,
    );
    if (plain) this.#byPlace[place] = index;
    else if (id !== undefined && this.#byId.size < MOST_CACHED) this.#byId.set(key, index);
    return index;
  }

  #hasOneAnimal(): boolean {
    const { table: { sample }, layout: { frame = -1, id = -1, part = -1 }, chosen } = this;
    return this.#oneAnimal ??= chosen.bodies.length === 1 &&
      sample.every((cells) => isMissing(cells[id] ?? "")) &&
      new Set(sample.map((cells) => `${cells[frame]} ${cells[part]}`)).size >=
        ALONE * sample.length;
  }

  #finish(): string[] {
    const { rows, text, firstText, unlikely, ignored, anonymous, doubtful } = this.#counts;
    if (rows === 0 && this.#filters.length > 0) throw new InputError("No row matches --where.");
    const { untimed, firstUntimed } = this.#counts;
    const lacking = `Rows with a position but no frame or time: ${untimed}, the first on line ` +
      `${firstUntimed}.`;
    if (untimed > MOST_UNTIMED * rows) {
      throw new InputError(
        `${lacking} Fill them in, or name another column with --frame or --time.`,
      );
    }
    if (new Set(this.#rowCounts.values()).size > 1) {
      throw ambiguous(
        "No column counts frames or time, and the animals have different numbers of rows. " +
          "Name it with --frame or --time.",
      );
    }
    return [
      this.#rowCounts.size > 1 &&
      "No column counts frames or time, so each animal's rows are taken as its frames in order.",
      text > 0 && `Rows without numbers are left out: ${text}, the first on line ${firstText}.`,
      untimed > 0 && `${lacking} They are left out.`,
      unlikely > 0 &&
      `Positions with a likelihood below ${this.#cutoff} count as missing: ${unlikely} in all. ` +
        "--likelihood changes that.",
      ignored > 0 &&
      `Rows with a confidence of 0, which MOT ignores, are left out: ${ignored} in all. ` +
        "--likelihood 0 keeps them.",
      anonymous > 0 &&
      `Positions with no id have no speed, and each counts as an animal: ${anonymous} in all.`,
      doubtful > 2 &&
      `${doubtful} positions have both x and y at ${this.#doubtful}. If that marks a gap, give ` +
        `--missing=${this.#doubtful}.`,
    ].filter((note) => note !== false);
  }
}
