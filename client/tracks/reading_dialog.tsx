import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { COLUMN_ROLES, type TrackOptions } from "../../shared/tracks/tracks.ts";
import { Dialog } from "../kit/dialog.tsx";
import { fileSize } from "../kit/format.ts";
import { reveal } from "../kit/task.tsx";
import { VERBATIM } from "../kit/verbatim.ts";
import type { TracksLoader } from "./loader.ts";
import type { Progress } from "./messages.ts";
import { type Reading, titleOf } from "./session.ts";

const PREVIEW = { bytes: 16_384, lines: 5, width: 400 };

/** Each field's label and example, by the flag of `hoik tracks` that does the same. */
const FIELDS = {
  fps: ["Frames a second", "such as 30"],
  scale: ["Scale", "such as 0.05"],
  unit: ["Unit", "such as cm"],
  frame: ["Frame", ""],
  time: ["Time", ""],
  id: ["Animal id", ""],
  kind: ["Kind", ""],
  x: ["X", ""],
  y: ["Y", ""],
  z: ["Z", ""],
  part: ["Body part", "such as head"],
  likelihood: ["Least likelihood", "0 to 1"],
  missing: ["Missing mark", "such as -1"],
  decimal: ["Decimal mark", ". or ,"],
  wrap: ["Edges wrap at", "1000x700"],
  where: ["Only rows with", "trial=2"],
} as const;
type FieldName = keyof typeof FIELDS;
type Texts = Readonly<Partial<Record<FieldName, string>>>;

/** A reader's message, with this form's fields in place of the command's flags. */
export function withoutFlags(message: string): string {
  return message.replace(
    /--([a-z]+)\b(=?)/g,
    (flag, name, equals) =>
      Object.hasOwn(FIELDS, name) ? `“${FIELDS[name as FieldName][0]}”${equals && " "}` : flag,
  );
}

function textsOf({ options, unit }: Reading): Texts {
  const { fps, scale, columns, part, likelihood, missing, decimal, where, wrap } = options;
  const sides = [wrap?.width, wrap?.height, wrap?.depth].filter(Boolean).join("x");
  const rows = Object.entries(where ?? {}).map((pair) => pair.join("=")).join("; ");
  const numbers = { fps: `${fps ?? ""}`, scale: `${scale ?? ""}`, missing: `${missing ?? ""}` };
  return {
    ...numbers,
    decimal,
    ...columns,
    unit,
    part,
    likelihood: `${likelihood ?? ""}`,
    where: rows,
    wrap: sides,
  };
}

/** What a form says. Throws a `RangeError` that names the field at fault. */
function readingOf(files: readonly File[], texts: Texts): Reading {
  const text = (name: FieldName) => texts[name]?.trim() || undefined;
  const number = (name: FieldName, wanted: string, fits: (value: number) => boolean) => {
    if (text(name) === undefined) return undefined;
    const value = Number(text(name)!.replace(",", "."));
    if (Number.isFinite(value) && fits(value)) return value;
    throw new RangeError(`“${FIELDS[name][0]}” must be a number ${wanted}.`);
  };
  const where = text("where")?.split(";").map((part) => {
    const pair = /^([^=]+)=(.*)$/.exec(part)?.slice(1).map((side) => side.trim());
    if (pair !== undefined) return pair;
    throw new RangeError(`“${FIELDS.where[0]}” takes a column, = and a value, as in trial=2.`);
  });
  const sides = text("wrap")?.split(/[x×]/i).map((side) => Number(side.replace(",", ".")));
  if (sides && !([2, 3].includes(sides.length) && sides.every((s) => s > 0 && s < Infinity))) {
    throw new RangeError(`“${FIELDS.wrap[0]}” takes the world's size, as in 1000x700.`);
  }
  const decimal = text("decimal");
  if (decimal !== undefined && decimal !== "." && decimal !== ",") {
    throw new RangeError(`“${FIELDS.decimal[0]}” takes a point or a comma.`);
  }
  const options: TrackOptions = {
    decimal,
    missing: number("missing", "such as 0 or -1", () => true),
    wrap: sides && { width: sides[0], height: sides[1], depth: sides[2] },
    fps: number("fps", "above 0", (value) => value > 0),
    scale: number("scale", "above 0", (value) => value > 0),
    likelihood: number("likelihood", "from 0 to 1", (value) => value >= 0 && value <= 1),
    columns: Object.fromEntries(COLUMN_ROLES.filter(text).map((role) => [role, text(role)])),
    part: text("part"),
    where: where && Object.fromEntries(where),
  };
  return { files, options, unit: text("unit") };
}

/** How far some work is. */
export function ProgressBar({ progress }: { progress: Progress }): VNode {
  return (
    <label class="tracks-progress">
      <span class="quiet">{progress.stage}…</span>
      {progress.share === undefined ? <progress key="open" /> : <progress value={progress.share} />}
    </label>
  );
}

/** The progress of files that are being read, or the form that says how to read them. */
export function ReadingDialogs({ loader }: { loader: TracksLoader }): VNode | null {
  const [opening, asking] = [loader.opening.value, loader.asking.value];
  if (asking !== null) return <ReadingForm key={asking} loader={loader} {...asking} />;
  if (opening === null) return null;
  const { files } = opening.reading;
  return (
    <Dialog key="opening" title="Opening tracks" onClose={() => loader.cancel()} sticky>
      <p class="tracks-name">
        <bdi>{titleOf(files)}</bdi>, {fileSize(files.reduce((sum, { size }) => sum + size, 0))}
      </p>
      <ProgressBar progress={opening.progress.value ?? { stage: "Opening" }} />
      <div class="buttons end">
        <button type="button" onClick={() => loader.cancel()}>Cancel</button>
      </div>
    </Dialog>
  );
}

/** The first lines of a file, or null if it is not text. Undefined until they are read. */
function useFirstLines(file: File): string | null | undefined {
  const lines = useSignal<string | null | undefined>(undefined);
  useEffect(() => {
    file.slice(0, PREVIEW.bytes).text().catch(() => "").then((text) => {
      // UTF-16 has a zero byte beside each plain letter.
      const plain = text.startsWith("\ufffd\ufffd") ? text.slice(2).replaceAll("\0", "") : text;
      lines.value = plain.includes("\0") || plain.trim() === ""
        ? null
        : plain.split(/\r\n?|\n/, PREVIEW.lines).map((line) => line.slice(0, PREVIEW.width))
          .join("\n");
    });
  }, []);
  return lines.value;
}

function ReadingForm(
  { loader, reading, problem }: { loader: TracksLoader; reading: Reading; problem?: string },
): VNode {
  const texts = useSignal<Texts>(textsOf(reading));
  const said = useSignal(problem && withoutFlags(problem));
  const lines = useFirstLines(reading.files[0]);
  const named = Object.keys(reading.options.columns ?? {}).length > 0;

  function submit(event: Event): void {
    event.preventDefault();
    try {
      loader.open(readingOf(reading.files, texts.value));
    } catch (error) {
      said.value = (error as RangeError).message;
    }
  }

  const fields = (names: readonly FieldName[], short = false) => (
    <div class={short ? "tracks-fields short" : "tracks-fields"}>
      {names.map((name) => (
        <label key={name} class="labelled">
          {FIELDS[name][0]}
          <input
            {...VERBATIM}
            inputMode={["fps", "scale", "likelihood"].includes(name) ? "decimal" : undefined}
            maxLength={name === "unit" ? 12 : 2000}
            placeholder={FIELDS[name][1]}
            value={texts.value[name] ?? ""}
            onInput={({ currentTarget: { value } }) =>
              texts.value = { ...texts.value, [name]: value }}
          />
        </label>
      ))}
    </div>
  );
  const units = (
    <>
      {fields(["fps", "scale", "unit"])}
      <small>
        Every length is multiplied by the scale. If 20 pixels are 1 cm, give 0.05 and cm.
      </small>
    </>
  );
  return (
    <Dialog
      title={problem === undefined ? "How to read the tracks" : "That file did not open"}
      onClose={() => loader.cancel()}
      wide={lines !== null}
      sticky
    >
      <form class="stack" onSubmit={submit}>
        <b class="tracks-name">
          <bdi>{titleOf(reading.files)}</bdi>
        </b>
        {said.value && (
          <p key={said.value} ref={reveal} class="problem" role="alert">{said.value}</p>
        )}
        {lines && (
          <>
            {problem === undefined && units}
            <details class="more" open={problem !== undefined || named}>
              <summary>Columns and rows</summary>
              <div class="stack">
                <pre class="tracks-lines" tabIndex={0} translate={false}>{lines}</pre>
                <small>
                  Name a column by its heading, or by its number from 1. With a column for each
                  animal, X and Y are lists, as in 2,4,... Leave the rest empty.
                </small>
                {fields(COLUMN_ROLES, true)}
                {fields(["part", "likelihood", "where", "missing", "decimal", "wrap"])}
              </div>
            </details>
            {problem !== undefined && units}
            <div class="buttons end tracks-submit">
              <button type="submit" class="primary">Read it this way</button>
            </div>
          </>
        )}
      </form>
    </Dialog>
  );
}
