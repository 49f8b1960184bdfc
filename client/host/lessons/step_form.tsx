import type { VNode } from "preact";
import { FILE_MODEL, type ModelInfo } from "../../../shared/engine/model.ts";
import {
  comparedWith,
  DEFAULT_SECONDS,
  FIELDS_OF,
  type LessonWorld,
  type Step,
  worldStepAt,
} from "../../../shared/lesson/lesson.ts";
import { GAME_MODES as GAMES } from "../../../shared/rules/game_info.ts";
import { models } from "../../api/models.ts";
import { Switch } from "../../kit/controls.tsx";
import { spaced } from "../../kit/format.ts";
import { GAME_MODES } from "../options.ts";
import { Menu, type Named, NumberBox, TextBox, Ticks } from "./form_fields.tsx";
import { stepName } from "./step_names.ts";

function infoOf(world?: LessonWorld): ModelInfo | undefined {
  return models().find(({ id }) => id === world?.model);
}

function WorldFields(
  { world, onChange }: { world?: LessonWorld; onChange(world?: LessonWorld): void },
): VNode {
  const info = infoOf(world);
  const choices: Named = [...models().map(({ id, title }) => [id, title] as const), [
    FILE_MODEL,
    "A model file",
  ]];
  const settings = Object.entries(world?.params ?? {}).map((pair) => pair.join("=")).join(" ");
  const parse = (text = "") =>
    Object.fromEntries(
      text.replace(/\s*=\s*/g, "=").split(/[,;]?\s+/).filter(Boolean).map((pair) => {
        const [name, ...value] = pair.split("=");
        return [name, value.join("=")];
      }),
    );
  return (
    <>
      <Menu
        label="World"
        none="Keep the world as it is"
        options={choices}
        value={world?.source === undefined ? world?.model : FILE_MODEL}
        onChange={(model) =>
          onChange(
            model === undefined ? undefined : { model, ...model === FILE_MODEL && { source: "" } },
          )}
      />
      {world?.source !== undefined && (
        <TextBox
          label="The file's text"
          rows={8}
          value={world.source}
          onChange={(source = "") => onChange({ ...world, source })}
        />
      )}
      {info && (
        <Menu
          label="Preset"
          none="None"
          help={info.presets[world!.preset ?? ""]?.help}
          options={Object.keys(info.presets).map((name) => [name, spaced(name)])}
          value={world!.preset}
          onChange={(preset) => onChange({ ...world, preset })}
        />
      )}
      {world && (
        <TextBox
          lazy
          label="Parameters"
          help={`Such as prey=300.${
            info ? ` This model has ${Object.keys(info.params).join(", ")}.` : ""
          }`}
          value={settings}
          onChange={(text) => onChange({ ...world, params: parse(text) })}
        />
      )}
    </>
  );
}

interface Props {
  steps: readonly Step[];
  index: number;
  onChange(changes: Partial<Step>): void;
}

/** The fields of one step, for its type. */
export function StepForm({ steps, index, onChange }: Props): VNode {
  const step = steps[index];
  const info = infoOf(steps[worldStepAt({ steps }, index)]?.world);
  const bind = <Name extends keyof Step>(name: Name) => ({
    value: step[name],
    onChange: (value: Step[Name]) => onChange({ [name]: value }),
  });
  const earlier = (types: readonly Step["type"][]): Named =>
    steps.slice(0, index).filter(({ type }) => types.includes(type))
      .map((one) => [one.id!, stepName(one)]);
  const results = earlier(comparedWith(step.type));
  const metrics: Named | undefined = info?.metrics.map(({ name, label }) => [name, label]);
  const numbers = info && Object.entries(info.params).filter(([, { kind }]) => kind !== "choice");
  const games = GAMES.filter((mode) =>
    !info?.games?.unfit?.[mode] && (step.type === "play" || mode !== "teams")
  );
  const measured = step.game === undefined;

  const fields: Partial<Record<keyof Step, VNode | false>> = {
    options: (
      <TextBox
        label="Options, one on each line"
        rows={3}
        value={step.options?.join("\n")}
        onChange={(text) => onChange({ options: text?.split("\n") })}
      />
    ),
    game: (
      <Menu
        label="Game"
        none={step.type === "trial" ? "None: watch and measure" : "None"}
        options={games.map((mode) => [mode, GAME_MODES[mode][0]])}
        value={step.game}
        onChange={(game) => onChange({ game: game as Step["game"], measure: undefined })}
      />
    ),
    measure: measured && (metrics === undefined
      ? (
        <TextBox
          lazy
          label="Metrics, by their names"
          value={step.measure?.join(" ")}
          onChange={(text) => onChange({ measure: text?.split(/[\s,]+/).filter(Boolean) })}
        />
      )
      : step.type === "curve"
      ? (
        <Menu
          label="Measure"
          none="Choose one"
          options={metrics}
          value={step.measure?.[0]}
          onChange={(name) => onChange({ measure: name === undefined ? undefined : [name] })}
        />
      )
      : <Ticks label="Measure" options={metrics} {...bind("measure")} />),
    seconds: (step.type !== "play" || !measured) && (
      <NumberBox label="Seconds" help={`${DEFAULT_SECONDS} if left empty.`} {...bind("seconds")} />
    ),
    warmUp: measured && <NumberBox label="Seconds before measuring starts" {...bind("warmUp")} />,
    of: (step.type === "compare" || results.length > 0) && (
      <Ticks
        label={step.type === "compare"
          ? "Results to compare. With none, the latest rounds"
          : "Earlier results to show"}
        options={results}
        {...bind("of")}
      />
    ),
    prediction: (
      <Menu
        label="Show beside it"
        none="No vote"
        options={earlier(["vote"])}
        {...bind("prediction")}
      />
    ),
    vary: numbers
      ? (
        <Menu
          label="Parameter to vary"
          none="Choose one"
          options={numbers.map(([name]) => [name, name])}
          {...bind("vary")}
        />
      )
      : <TextBox label="Parameter to vary" {...bind("vary")} />,
    from: <NumberBox label="From" {...bind("from")} />,
    to: <NumberBox label="To" {...bind("to")} />,
    edit: info === undefined && (
      <Switch
        label="Players edit the model file"
        help="Each gets a copy in the editor, on their own device."
        on={step.edit ?? false}
        onChange={(edit) => onChange({ edit })}
      />
    ),
  };
  const asks = step.type === "vote" || step.type === "write";
  return (
    <>
      <TextBox label={asks ? "Question" : "Heading"} {...bind("title")} />
      <TextBox label="Text" rows={2} {...bind("text")} />
      <WorldFields world={step.world} onChange={(world) => onChange({ world })} />
      {FIELDS_OF[step.type].map((name) => fields[name] && <div key={name}>{fields[name]}</div>)}
      <TextBox label="Notes, which only you see" rows={3} {...bind("notes")} />
      <NumberBox label="Minutes that it takes" {...bind("minutes")} />
    </>
  );
}
