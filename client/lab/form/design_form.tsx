import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { InputError } from "../../../shared/engine/errors.ts";
import { FILE_MODEL } from "../../../shared/engine/model.ts";
import { withPlace } from "../../../shared/models/model_file.ts";
import { findModel, MODELS } from "../../../shared/models/registry.ts";
import { formatDuration } from "../../../shared/text/duration.ts";
import { editorLink } from "../../api/route.ts";
import { FileButton } from "../../kit/file_button.tsx";
import { counted, spaced } from "../../kit/format.ts";
import { readModelFile } from "../../kit/model_files.ts";
import { TaskStatus, useTask } from "../../kit/task.tsx";
import { type Design, type Kind, valueOf, valuesOf, withFlags } from "../design.ts";
import { fileInfo } from "../model_file.ts";
import type { Plan } from "../plans/plan.ts";
import { planFor } from "../plans/plan_for.ts";
import { workerCount } from "../start_worker.ts";
import { Editor } from "./editor.ts";
import { EvolveFields } from "./evolve_fields.tsx";
import { Choice } from "./inputs.tsx";
import { PairList } from "./pair_list.tsx";
import { fileDesign, startingDesign } from "./suggestions.ts";
import { SweepFields } from "./sweep_fields.tsx";

/** A design is validated once the typing has paused for this long. */
const PAUSE_MS = 250;
/** Roughly what workers take to load and warm up. */
const START_SECONDS = 1;
const KINDS: Readonly<Record<Kind, string>> = { sweep: "Sweep", evolve: "Evolve" };

interface Props {
  design: Design;
  onChange(design: Design): void;
  onRun(design: Design, plan: Plan): void;
}

/** A design's plan, or why it is refused. */
function judge(design: Design): Plan | string {
  try {
    return planFor(design);
  } catch (error) {
    if (error instanceof InputError) return (withPlace(error) as InputError).message;
    throw error;
  }
}

/** Sets up a sweep or an evolution from a model's schema, and says what it will cost. */
export function DesignForm({ design, onChange, onRun }: Props): VNode {
  const editor = new Editor(design, onChange);
  const { model } = editor;
  const source = valueOf(design, "source");
  const task = useTask();
  const [verdict, setVerdict] = useState(() => judge(design));
  /** What each kind was left at, so that a look at the other loses nothing. */
  const left = useSignal<Partial<Record<Kind, Design>>>({});
  useEffect(() => {
    const timer = setTimeout(() => setVerdict(judge(design)), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [design]);

  function turnTo(kind: Kind): void {
    if (kind === design.kind) return;
    left.value = { ...left.value, [design.kind]: design };
    const kept = left.value[kind];
    if (kept && valueOf(kept, "source") === source) onChange(kept);
    else onChange(source === undefined ? startingDesign(kind, model) : fileDesign(kind, source));
  }
  /** Rows stay, since they are the user's own work. All else starts again from the model. */
  function startOver(fresh: Design): void {
    const [rows, round] = [valueOf(design, "rows"), valueOf(design, "round")];
    onChange(rows === undefined ? fresh : withFlags(fresh, { vary: [], rows, round }));
  }
  async function chooseFile(file: File): Promise<void> {
    const text = await task.run(() => readModelFile(file));
    if (text !== null) startOver(fileDesign(design.kind, text.body));
  }
  function submit(event: Event): void {
    event.preventDefault();
    const plan = judge(design);
    setVerdict(plan);
    if (typeof plan !== "string") onRun(design, plan);
  }

  const preset = valueOf(design, "preset") ?? "";
  const plan = typeof verdict === "string" ? null : verdict;
  return (
    <form class="lab-card lab-form" aria-label="Design" onSubmit={submit}>
      <div class="halves" role="group" aria-label="Kind of experiment">
        {(Object.keys(KINDS) as Kind[]).map((kind) => (
          <button
            key={kind}
            type="button"
            aria-pressed={kind === design.kind}
            onClick={() => turnTo(kind)}
          >
            {KINDS[kind]}
          </button>
        ))}
      </div>
      <div class="lab-two lab-world">
        <Choice
          label="Model"
          value={source === undefined ? valueOf(design, "model") ?? model.id : FILE_MODEL}
          options={[
            ...MODELS.map(({ info }) => [info.id, info.title] as const),
            ...source === undefined
              ? []
              : [[FILE_MODEL, `File: ${fileInfo(source)?.title ?? "has an error"}`] as const],
          ]}
          onChange={(id) => startOver(startingDesign(design.kind, findModel(id).info))}
        />
        <Choice
          label="Preset"
          {...editor.field("preset")}
          options={[
            ["", "None"],
            ...Object.keys(model.presets).map((name) => [name, spaced(name)] as const),
          ]}
        />
      </div>
      <small>{model.presets[preset]?.help ?? model.summary}</small>
      <div class="buttons">
        <FileButton onFile={chooseFile}>Use a model file</FileButton>
        {source !== undefined && (
          <a href={editorLink(source)} target="_blank">Open it in the editor</a>
        )}
        <TaskStatus task={task} />
      </div>
      {design.kind === "sweep"
        ? <SweepFields editor={editor} />
        : <EvolveFields editor={editor} plan={plan} />}
      <PairList
        legend="Hold fixed"
        adding="Change a default"
        model={model}
        names={Object.keys(model.params)}
        pairs={valuesOf(design, "set")}
        suggest={(name) =>
          String(model.presets[preset]?.params[name] ?? model.params[name].default)}
        onChange={(set) => editor.change({ set })}
      />
      <div class="lab-go">
        <p role="status" class={plan ? "quiet" : "problem"}>{plan ? costOf(plan) : verdict}</p>
        <button type="submit" class="primary">Run</button>
      </div>
    </form>
  );
}

function costOf({ job: { tasks, cost } }: Plan): string {
  const workers = Math.min(tasks, workerCount());
  const time = formatDuration(START_SECONDS + cost / 1e9 / workers);
  return `${counted(tasks, "run")}: roughly ${time} on ${counted(workers, "core")}.`;
}
