import { InputError } from "../../shared/engine/errors.ts";
import { counted } from "../../shared/lab/report/format.ts";
import { modelOf } from "../../shared/models/registry.ts";
import { resolveSetup } from "../../shared/models/setup.ts";
import { within } from "../../shared/lab/sweep/request.ts";
import { print, printable } from "../output.ts";
import type { Command } from "./command.ts";
import { readModelFile } from "./model_flag.ts";

export const checkCommand: Command = {
  name: "check",
  summary: "Check a model file, and say where it is wrong.",
  argument: "FILE",
  flags: {},
  examples: ["hoik check fish.flock"],
  run({ argument: path }) {
    if (!path) throw new InputError("Name a model file: hoik check FILE.flock.");
    const ref = readModelFile(path);
    const { title, dimensions, params, presets, metrics } = modelOf(ref).info;
    for (const preset of [undefined, ...Object.keys(presets)]) {
      within(() => `${path}:1:1`, () => resolveSetup({ ...ref, preset }));
    }
    const parts = [
      counted(Object.keys(params).length, "parameter"),
      counted(metrics.length, "metric"),
    ];
    print(
      `${path}: no errors. ${printable(title)}, in ${dimensions}-D, has ${parts.join(" and ")}.`,
    );
  },
};
