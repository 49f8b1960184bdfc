import type { VNode } from "preact";
import { type EvolveJob, STRATEGY } from "../../../shared/lab/evolve/mod.ts";
import { flagOf } from "../../../shared/lab/flag_text.ts";
import { metricsAndMeasures } from "../../../shared/measures/mod.ts";
import { Collapsible } from "../../kit/controls.tsx";
import { spaced } from "../../kit/format.ts";
import { valueOf, valuesOf } from "../design.ts";
import type { Plan } from "../plans/plan.ts";
import type { Editor } from "./editor.ts";
import { Choice, Entry } from "./inputs.tsx";
import { GroupDistance } from "./measure_fields.tsx";
import { PairList } from "./pair_list.tsx";
import { numericNames, suggestRange, wholeRange } from "./suggestions.ts";

const FIRST: readonly string[] = ["population", "generations"];

/** Genes, fitness and the strategy. `plan` supplies the defaults that depend on other fields. */
export function EvolveFields({ editor, plan }: { editor: Editor; plan: Plan | null }): VNode {
  const { design, model } = editor;
  const usual = (plan?.job as Partial<EvolveJob> | undefined)?.plan;
  const named = valuesOf(design, "gene");
  const own = (model.evolution?.genes ?? []).map((name) => `${name}=${wholeRange(model, name)}`);
  const metric = valueOf(design, "metric") ?? model.evolution?.metric ?? "";
  const metrics = metricsAndMeasures(model.metrics);
  const setting = ([name, spec]: [string, typeof STRATEGY.elite]) => (
    <Entry
      key={name}
      label={spaced(name)}
      usual={spec.default}
      help={FIRST.includes(name) ? undefined : spec.help}
      {...editor.field(flagOf(name))}
    />
  );
  return (
    <>
      <div class="lab-two">
        <Choice
          label="Breed for"
          value={valueOf(design, "minimize") === undefined ? "max" : "min"}
          options={[["max", "More"], ["min", "Less"]]}
          onChange={(goal) => editor.change({ minimize: goal === "min" ? "" : undefined })}
        />
        <Choice
          label="Metric"
          {...editor.field("metric")}
          value={metric}
          options={metrics.map(({ name }) => name)}
        />
      </div>
      <small>{metrics.find(({ name }) => name === metric)?.help}</small>
      <PairList
        legend="Genes"
        help="Each with its range, as LOW:HIGH."
        adding="Add a gene"
        model={model}
        names={numericNames(model)}
        pairs={named.length > 0 ? named : own}
        suggest={(name) => suggestRange(model, name)}
        whenEmpty={() => "whole range"}
        onChange={(gene) => editor.change({ gene })}
      />
      <div class="lab-three">
        {Object.entries(STRATEGY).filter(([name]) => FIRST.includes(name)).map(setting)}
        <Entry label="Steps" usual={usual?.steps} {...editor.field("steps")} />
      </div>
      <Collapsible title="Strategy" hint="Mutation, trials, seed">
        <div class="lab-two">
          {Object.entries(STRATEGY).filter(([name]) => !FIRST.includes(name)).map(setting)}
          <Entry label="Seed" usual={1} {...editor.field("seed")} />
          <Choice
            label="Measure"
            options={[["", "As usual"], ["mean", "The mean"], ["final", "The last value"]]}
            {...editor.field("measure")}
          />
          <Entry label="Burn-in" usual={usual?.burnIn} {...editor.field("burn-in")} />
          <GroupDistance editor={editor} />
        </div>
      </Collapsible>
    </>
  );
}
